"""Reads a user's file within a size limit, and writes one so that a crash loses nothing.

Every failure is an `InputError` that names the file.
"""

import math
import os
import secrets
from importlib import resources
from pathlib import Path

from immelmann.core.errors import InputError, quote

MEGABYTE = 1_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def as_path(given: object) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"expected the path of a file, not {quote(given)}")
    return Path(given)


def read_bytes(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', error)}") from None
    return within_limit(data, str(path), megabytes)


def within_limit(data: bytes, name: str, megabytes: int) -> bytes:
    """Return a file's content, or raise `InputError` if there is too much of it."""
    if len(data) > megabytes * MEGABYTE:
        raise InputError(f"{name}: is over the limit of {megabytes} MB")
    return data


def packaged(package: str, folder: str, suffix: str) -> dict[str, str]:
    """Return the text of each such file in one folder of a package, by its name without the suffix."""
    files = sorted((resources.files(package) / folder).iterdir(), key=lambda file: file.name)
    return {e.name.removesuffix(suffix): e.read_text("utf-8") for e in files if e.name.endswith(suffix)}


def decode(data: bytes, name: str) -> str:
    """Return the text of a file in UTF-8, UTF-16 or Windows-1252, with its line ends made newlines."""
    from charset_normalizer import from_bytes  # It is slow to import, and only a user's own file needs it.

    # The library is given one byte to score, so it takes the first encoding that reads the whole file. Its
    # scores suit prose, and by them one accent can make a chart in UTF-8 seem to be in Windows-1252.
    match = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{name}: is not text; save it as UTF-8")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, megabytes: int) -> str:
    return decode(read_bytes(path, megabytes), str(path))


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file by way of a temporary one, so that it holds either all the old data or all the new."""
    draft = path.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be written: {getattr(error, 'strerror', error)}") from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
