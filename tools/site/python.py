"""This module writes the folder `python/` of the browser edition, which holds all that its workers load."""

import hashlib
import io
import json
import os
import tarfile
import tempfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path

from tools.site.pins import CACHE, PYODIDE, WHEELS, fetch, run

Files = dict[str, bytes]

_HERE = Path(__file__).parent
_ROOT = _HERE.parents[1]
# Some hosts do not know that .mjs is JavaScript.
_PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
# These must be unpacked, since they have compiled code. The other wheels are imported from a zip file.
_UNPACKED = ("msgspec", "numpy")
_UNUSED_IN_STANDARD_LIBRARY = (
    *("_pyrepl/*", "dbm/*", "multiprocessing/*", "unittest/*", "wsgiref/*", "xmlrpc/*"),
    *("doctest.py", "ftplib.py", "imaplib.py", "mailbox.py", "pdb.py", "pickletools.py", "smtplib.py"),
)
_UNUSED_IN_WHEELS = (
    *("*.dist-info/*", "*/tests/*", "*/_examples/*", "*/_pyinstaller/*"),
    *(f"numpy/{part}/*" for part in ("f2py", "fft", "polynomial", "testing")),
    *("numpy/conftest.py", "numpy/_core/_*_tests.*", "numpy/_core/_simd.*", "numpy/linalg/lapack_lite.*"),
)
_UNUSED_OF_OURS = (
    "cli/*",
    "club/*",
    "server/*",
    "web/edition/*",
    "bots/pool.py",
    "bots/worker.py",
    "__main__.py",
)


def build(folder: Path) -> None:
    """Write Pyodide, the packages as bytecode, and their licences into a folder."""
    pyodide_path, *wheel_paths = fetch(PYODIDE, *WHEELS)
    with tarfile.open(pyodide_path) as archive:
        pyodide = {
            Path(each.name).name: file.read() for each in archive if (file := archive.extractfile(each))
        }
    wheels = {pin.name: _unzipped(path.read_bytes()) for pin, path in zip(WHEELS, wheel_paths, strict=True)}
    standard = _without(_unzipped(pyodide["python_stdlib.zip"]), _UNUSED_IN_STANDARD_LIBRARY)
    unpacked: Files = {}
    zipped: Files = {}
    for name, files in wheels.items():
        if name in _UNPACKED:
            unpacked |= _needed_of_wheel(files, (".py", ".so"))
        else:
            zipped |= _needed_of_wheel(files, (".py",))
    written = {new: pyodide[old] for old, new in _PYODIDE_FILES.items()} | {
        "python_stdlib.zip": _zip(_compiled(standard, pyodide)),
        "packages.zip": _zip(_compiled(unpacked, pyodide) | _compiled(_our_files(), pyodide)),
        "libraries.zip": _zip(_compiled(zipped, pyodide)),
    }
    sizes = {name: len(content) for name, content in written.items() if not name.endswith(".js")}
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
    written["files.json"] = json.dumps({"sizes": sizes, "lock": lock}).encode()
    written["licences.txt"] = _licences(wheels)
    _write(written, folder)


def _our_files() -> Files:
    """Return what the workers need of this package. Of the page's files, they need only the templates."""
    package = _ROOT / "src/immelmann"
    found = {
        path.relative_to(package).as_posix(): path.read_bytes()
        for path in package.rglob("*.*")
        if "__pycache__" not in path.parts and (path.suffix == ".html" or package / "web" not in path.parents)
    }
    found |= {f"routes/docs/{path.name}": path.read_bytes() for path in (_ROOT / "docs").glob("*.md")}
    return {f"immelmann/{name}": content for name, content in _without(found, _UNUSED_OF_OURS).items()}


def _needed_of_wheel(files: Files, suffixes: tuple[str, ...]) -> Files:
    return {
        name: each for name, each in _without(files, _UNUSED_IN_WHEELS).items() if name.endswith(suffixes)
    }


def _without(files: Files, patterns: tuple[str, ...]) -> Files:
    return {name: each for name, each in files.items() if not any(fnmatch(name, p) for p in patterns)}


def _compiled(files: Files, pyodide: Files) -> Files:
    """Return these files with bytecode in place of Python. Only what the cache lacks is compiled."""
    cache = CACHE / f"bytecode-{PYODIDE.version}"
    kept = {
        name: cache / hashlib.sha256(name.encode() + b"\0" + content).hexdigest()
        for name, content in files.items()
        if name.endswith(".py")
    }
    if lacking := {name: files[name] for name, path in kept.items() if not path.exists()}:
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            home, sources = Path(scratch, "pyodide"), Path(scratch, "sources")
            _write(pyodide, home)
            # Under Node, Pyodide imports a library for WebSockets, which compiling never uses.
            _write({"index.js": b""}, home / "node_modules/ws")
            _write(lacking, sources)
            run("node", _HERE / "compile.mjs", f"{home}{os.sep}", sources)
            for name in lacking:
                (sources / f"{name}c").replace(kept[name])
    others = {name: content for name, content in files.items() if name not in kept}
    return others | {f"{name}c": path.read_bytes() for name, path in kept.items()}


def _licences(wheels: dict[str, Files]) -> bytes:
    """Return the licences of all that the folder holds, as one text."""
    texts = {"Immelmann": (_ROOT / "LICENSE").read_bytes()}
    texts |= {path.stem: path.read_bytes() for path in sorted((_HERE / "licences").glob("*.txt"))}
    for pin in WHEELS:
        for name, content in wheels[pin.name].items():
            if ".dist-info/" in name and ("licen" in name.lower() or "copying" in name.lower()):
                texts[name] = content
    return b"\n\n".join(f"======== {name} ========\n\n".encode() + text for name, text in texts.items())


def _unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {each.filename: archive.read(each) for each in archive.infolist() if not each.is_dir()}


def _zip(files: Files) -> bytes:
    """Return a zip file that holds no dates, so that the same files always give the same bytes."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
