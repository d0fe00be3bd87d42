#!/usr/bin/env python3
"""Play or test Immelmann from a checkout, in a private environment that is made on first use.

python3 run.py                 play
python3 run.py test [ARGS]     run the tests; ARGS go to pytest, and --slow adds the long ones
python3 run.py ARGS            any other `immelmann` command, such as `scenarios`
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*arguments: str, cwd: "Path | None" = None) -> int:
    return subprocess.call([str(PYTHON), *arguments], cwd=cwd)


def create_environment() -> None:
    """Make the private environment, unless it is there already with its pip."""
    if PYTHON.exists() and any(PYTHON.parent.glob("pip*")):
        return
    try:
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not make {HOME}: {error}\nOn Debian or Ubuntu, install python3-venv first.")


def install(extra: str = "") -> None:
    """Install the project, unless this very set of requirements is installed already."""
    needs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    wanted = hashlib.sha256(b"".join([*needs, os.fsencode(ROOT)])).hexdigest()
    stamps = [HOME / f"installed-{each or 'game'}" for each in extra.split(",")]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print(f"Installing into {HOME}. This happens once.", flush=True)
    create_environment()
    project = f".[{extra}]" if extra else "."
    options = ["--quiet", "--disable-pip-version-check"]
    if "test" in extra:
        # The tests import only a small part of what they need installed, and compile that as they go.
        options.append("--no-compile")
    if run("-m", "pip", "install", *options, "-c", "constraints.txt", "-e", project, cwd=ROOT):
        sys.exit("pip could not install Immelmann; its message is above. Put that right, and run this again.")
    for stamp in stamps:
        stamp.write_text(wanted)


def test(arguments: "list[str]") -> int:
    install("test")
    # NumPy's idle threads would spin in each process that the tests start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The tests start the program many times, so it must be allowed to keep its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if run("-m", "tools.chrome", cwd=ROOT) and os.environ.get("CI"):
        return 1
    if set(arguments) <= {"--slow"}:
        arguments = [*arguments, "-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
    return run("-m", "pytest", *arguments, cwd=ROOT)


def play(arguments: "list[str]") -> int:
    install("cluster" if any(each.startswith("--scheduler") for each in arguments) else "")
    command = [str(PYTHON), "-m", "immelmann", *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    # Ctrl+C reaches the game too, which then stops in its own time.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.exit(f"Immelmann needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    sys.exit(test(sys.argv[2:]) if sys.argv[1:2] == ["test"] else play(sys.argv[1:]))
