"""Build the browser edition: a folder of plain files that any web host can serve."""

import argparse
import sys
from pathlib import Path

from tools.site.build import build
from tools.site.pins import BuildError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder, or an earlier build")
    folder = parser.parse_args().folder
    try:
        version = build(folder)
    except (BuildError, OSError) as error:
        sys.exit(f"The edition was not built: {error}")
    print(f"Version {version} is in {folder}. To try it, run this and open http://localhost:8000/")
    print(f"  python3 -m http.server --bind 127.0.0.1 --directory {folder}")


if __name__ == "__main__":
    main()
