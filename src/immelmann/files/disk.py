"""Reading a person's file within a size limit, and writing one so that a crash loses nothing."""

import codecs
import os
import secrets
from contextlib import suppress
from pathlib import Path

from immelmann.core.errors import InputError, quote

MEGABYTE = 1_000_000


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
    if len(data) > megabytes * MEGABYTE:
        raise InputError(f"{path}: is over the limit of {megabytes} MB")
    return data


def decode(data: bytes, name: str) -> str:
    """Text as Notepad and its kin save it: UTF-8, UTF-16 or Windows-1252, with any line ends."""
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if utf16 else ["utf-8-sig", "cp1252"]:
        with suppress(UnicodeError):
            if "\0" not in (text := data.decode(encoding)):
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{name}: is not text; save it as UTF-8")


def read_text(path: Path, megabytes: int) -> str:
    return decode(read_bytes(path, megabytes), str(path))


def write_atomically(path: Path, data: bytes) -> None:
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
