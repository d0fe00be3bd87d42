"""Reads scenario files, ours and people's own, into plain data."""

import tomllib
from functools import cache
from importlib import resources
from pathlib import Path

from immelmann.core.errors import InputError
from immelmann.core.protocol import Json
from immelmann.files.disk import read_text

MOST_MEGABYTES = 1


def read_scenario(path: Path) -> Json:
    text = read_text(path, MOST_MEGABYTES)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise InputError(f"{path}: is not valid TOML: {error}") from None
    except RecursionError:
        raise InputError(f"{path}: is nested too deeply") from None


@cache
def built_in_scenarios(package: str) -> dict[str, Json]:
    files = sorted((resources.files(package) / "scenarios").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text(encoding="utf-8"))
        for file in files
        if file.name.endswith(".toml")
    }
