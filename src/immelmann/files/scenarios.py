"""Reads scenario files, ours and people's own, into plain data."""

import re
import tomllib
from functools import cache
from importlib import resources
from pathlib import Path

from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.files.disk import MEGABYTE, decode, read_bytes

MOST_MEGABYTES = 1
_DEEP_KEY = r"(?:^|[\n{,])(?:[^#=\n.,{]*+\.){100}"


def read_scenario(path: Path) -> Json:
    return parse_scenario(read_bytes(path, MOST_MEGABYTES), str(path))


def parse_scenario(data: bytes, name: str) -> Json:
    if len(data) > MOST_MEGABYTES * MEGABYTE:
        raise InputError(f"{name}: is over the limit of {MOST_MEGABYTES} MB")
    text = decode(data, name)
    # tomllib's time grows with the square of a dotted key's depth.
    if re.search(_DEEP_KEY, text):
        raise InputError(f"{name}: is nested too deeply")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        curly = " Write straight quotation marks, not curly ones." * bool(
            re.search("= *[\u201c\u2018]", text)
        )
        raise InputError(f"{name}: is not valid TOML: {error}.{curly}") from None
    except RecursionError:
        raise InputError(f"{name}: is nested too deeply") from None


@cache
def built_in_scenarios(package: str) -> dict[str, Json]:
    files = sorted((resources.files(package) / "scenarios").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text(encoding="utf-8"))
        for file in files
        if file.name.endswith(".toml")
    }
