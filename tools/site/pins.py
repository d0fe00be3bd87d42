"""This module fetches the pinned files that the browser edition is made from, and keeps them in a cache.

npm and pip do the fetching, so whatever registries they are set to use are the ones that are asked.
"""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import platformdirs

CACHE = platformdirs.user_cache_path("immelmann") / "site"
PYTHON = "3.14"
_WASM = "pyemscripten_2026_0_wasm32"


class BuildError(Exception):
    """The edition cannot be built. The message says why."""


class Pin(NamedTuple):
    """This is one file of one release. A wheel is asked for as the one that suits its `platform`."""

    name: str
    version: str
    sha256: str
    platform: str = _WASM


PYODIDE = Pin("pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
WHEELS = [
    Pin("cachetools", "8.0.5", "bfde872a3964b249d4d8ff61a426010e44b2fa95c1984685831f84ceb678dca6"),
    Pin("charset_normalizer", "3.5.3", "2e7fbd98443f28a5ed8004f0b058edcc4720a3d344adf007c0b7f1adbff2f59f"),
    Pin("defusedxml", "0.7.1", "a352e7e428770286cc899e2542b6cdaedb2b4953ff269a210103ec58f6198a61"),
    Pin("et_xmlfile", "2.0.0", "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa"),
    Pin("jinja2", "3.1.6", "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67"),
    Pin("markdown_it_py", "4.4.0", "54aabf22be5c222fb6267aa11bed4c616658c7cee1ba0dc9bd87a1e3258395ad"),
    # It has no wheel for a browser, and its Python files work without its C.
    Pin(
        "markupsafe",
        "3.0.4",
        "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300",
        "manylinux_2_28_x86_64",
    ),
    Pin("mdurl", "0.1.2", "84008a41e51615a49fc9966191ff91509e3c40b939176e643fd50a5c2196b8f8"),
    Pin("msgspec", "0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    Pin("numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"),
    Pin("openpyxl", "3.1.5", "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2"),
    Pin("segno", "1.6.6", "28c7d081ed0cf935e0411293a465efd4d500704072cdb039778a2ab8736190c7"),
    Pin("tomli_w", "1.2.0", "188306098d013b691fcadc011abd66727d3c414c571bb01b1a174ba8c983cf90"),
]


def run(*command: str | Path) -> None:
    """Run a program, or raise `BuildError` with what it said."""
    if not (program := shutil.which(command[0])):
        raise BuildError(f"{command[0]} is needed to build the browser edition; install Node.js 20 or later")
    done = subprocess.run([program, *command[1:]], capture_output=True, text=True, check=False)
    if done.returncode:
        raise BuildError(f"{' '.join(map(str, command))} failed:\n{done.stderr[-2000:]}")


def fetch(*pins: Pin) -> list[Path]:
    """Return the paths of pinned files in the cache. Only those with no good copy there are fetched."""
    kept = {pin: CACHE / f"{pin.name}-{pin.version}" for pin in pins}
    lacking = [pin for pin, path in kept.items() if not path.is_file() or _sha256(path) != pin.sha256]
    if lacking:
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            _download(lacking, folder)
            for pin in lacking:
                (fetched,) = (each for each in Path(folder).iterdir() if _is_named_for(pin, each))
                if (found := _sha256(fetched)) != pin.sha256:
                    raise BuildError(f"{fetched.name} is not the pinned file: its SHA-256 is {found}")
                fetched.replace(kept[pin])
    return list(kept.values())


def _is_named_for(pin: Pin, path: Path) -> bool:
    return path.name.lower().startswith(f"{pin.name}-")


def _download(pins: list[Pin], folder: str) -> None:
    """Fetch these files into a folder. pip is slow to start, so it is run only once for each platform."""
    if PYODIDE in pins:
        run("npm", "pack", f"pyodide@{PYODIDE.version}", "--ignore-scripts", "--pack-destination", folder)
    wheels = [pin for pin in pins if pin != PYODIDE]
    for platform in {pin.platform for pin in wheels}:
        suited = ["--only-binary=:all:", "--python-version", PYTHON, "--platform", platform]
        wanted = [f"{pin.name}=={pin.version}" for pin in wheels if pin.platform == platform]
        run(sys.executable, "-m", "pip", "download", "--no-deps", *suited, "--dest", folder, *wanted)


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
