"""The batches that a run has finished, kept on disk until it ends, so that it can be taken up again."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import msgspec
import platformdirs

from immelmann.core.errors import InputError
from immelmann.lab.batches import Played, fingerprint
from immelmann.lab.study import Study


def usual_folder() -> Path:
    return platformdirs.user_cache_path("immelmann", appauthor=False) / "lab"


class Journal:
    def __init__(self, folder: Path, study: Study) -> None:
        name = hashlib.sha256(msgspec.json.encode([study, fingerprint(study.bot)])).hexdigest()[:24]
        self.path = folder / f"{name}.jsonl"

    def read(self) -> Iterator[tuple[int, Played]]:
        """A line that a crash cut short is passed over, and its batch played again."""
        if not self.path.is_file():
            return
        with self.path.open("rb") as file:
            for line in file:
                try:
                    yield msgspec.json.decode(line, type=tuple[int, Played])
                except msgspec.DecodeError:
                    continue

    def write(self, number: int, played: Played) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write(b"\n" + msgspec.json.encode([number, played]))
        except OSError as error:
            raise InputError(
                f"{self.path}: cannot be written: {error.strerror}; give --journal DIR"
            ) from None

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
