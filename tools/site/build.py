"""This module puts a build together, and writes the service worker that knows each of its files."""

import hashlib
import json
import re
import shutil
import tempfile
from pathlib import Path

from immelmann.routes import manual
from immelmann.routes.templates import WEB
from tools.site import pages, python
from tools.site.pins import BuildError

EDITION = WEB / "edition"
WORKER = "service-worker.js"
# This file marks a folder as a build, and lists what a later build may remove.
LISTING = "immelmann-build.json"
# This is the server's policy, with leave to run WebAssembly. A meta tag cannot hold `frame-ancestors`.
POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)
_AT_THE_TOP = ("index.html", "page.html", "manifest.webmanifest")
_CHARSET = '<meta charset="utf-8">'


def build(folder: Path) -> str:
    """Build the edition in a folder that is new, empty or an earlier build, and return its version.

    Files that were added to an earlier build, such as `CNAME`, are kept.
    """
    earlier = _earlier_files(folder)
    with tempfile.TemporaryDirectory() as temporary:
        fresh = Path(temporary)
        _copy_the_page(fresh)
        pages.build(fresh)
        (fresh / "python").mkdir()
        python.build(fresh / "python")
        version = write_worker(fresh)
        # Without this, GitHub Pages would put a branch through Jekyll, which drops some files.
        (fresh / ".nojekyll").touch()
        for name in earlier.intersection(_names(folder)).difference(_names(fresh)):
            (folder / name).unlink()
        for name in _names(fresh):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(fresh / name, folder / name)
    return version


def write_worker(folder: Path) -> str:
    """Write the service worker and the listing for the files that are in a folder, and return the version."""
    files = {
        name: {"hash": _hash((folder / name).read_bytes()), "bytes": (folder / name).stat().st_size}
        for name in _names(folder)
        if name not in (WORKER, LISTING, ".nojekyll")
    }
    source = (EDITION / WORKER).read_text("utf-8")
    version = _hash(json.dumps([files, source, POLICY]).encode())[:12]
    linked = re.findall(r'(?:href|src)="([^"]+\.(?:css|js))"', (folder / "index.html").read_text("utf-8"))
    first = ["index.html", *linked, "edition/updates.js"]
    described = json.dumps({"version": version, "policy": POLICY, "first": first, "files": files})
    (folder / WORKER).write_bytes(_replace(source, 'JSON.parse("BUILD")', described).encode())
    (folder / LISTING).write_bytes(json.dumps({"version": version, "files": list(files)}, indent=1).encode())
    return version


def _earlier_files(folder: Path) -> set[str]:
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return set()
    try:
        return set(json.loads((folder / LISTING).read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError):
        raise BuildError(f"{folder} is not an earlier build. Name a new or an empty folder.") from None


def _copy_the_page(folder: Path) -> None:
    unused = ("*.d.ts", "*.html", ".*")
    shutil.copytree(WEB / "static", folder / "static", ignore=shutil.ignore_patterns(*unused))
    shutil.copytree(EDITION, folder / "edition", ignore=shutil.ignore_patterns(*unused, *_AT_THE_TOP, WORKER))
    # Only the README shows the animation.
    shutil.copytree(
        manual.PICTURES, folder / "docs/pictures", ignore=shutil.ignore_patterns("turn.webp", ".*")
    )
    for name in _AT_THE_TOP:
        text = (EDITION / name).read_text("utf-8")
        if name.endswith(".html"):
            policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
            text = _replace(text, _CHARSET, f"{_CHARSET}\n  {policy}")
        (folder / name).write_bytes(text.encode())


def _names(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _replace(text: str, old: str, new: str) -> str:
    if text.count(old) != 1:
        raise RuntimeError(f"the build expects to find {old} exactly once")
    return text.replace(old, new)
