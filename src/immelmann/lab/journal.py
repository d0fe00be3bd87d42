"""Keeps a run's finished batches on disk until it ends, so that an interrupted run can be resumed."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs

from immelmann.core.errors import InputError
from immelmann.lab.batches import BatchResult, fingerprint
from immelmann.lab.study import Study


def usual_folder() -> Path:
    """Return the folder for journals, unless the user names another."""
    return platformdirs.user_cache_path("immelmann", appauthor=False) / "lab"


class Journal:
    """The file of one study's finished batches, with a line of JSON for each.

    Its name is a hash of the study and of the code, so a change to either starts a new file.
    """

    def __init__(self, folder: Path, study: Study) -> None:
        code = fingerprint(study.bot, study.groups[0])
        name = hashlib.sha256(msgspec.json.encode([study, code])).hexdigest()[:24]
        self.path = folder / f"{name}.jsonl"

    def read(self) -> Iterator[tuple[int, BatchResult]]:
        """Yield each batch's number and result. A line that a crash cut short is passed over."""
        if not self.path.is_file():
            return
        with self.path.open("rb") as file:
            for line in file:
                with suppress(msgspec.DecodeError):
                    yield msgspec.json.decode(line, type=tuple[int, BatchResult])

    def write(self, number: int, result: BatchResult) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write(b"\n" + msgspec.json.encode([number, result]))
        except OSError as error:
            reason = f"{error.strerror}; give --journal DIR"
            raise InputError(f"{self.path}: cannot be written: {reason}") from None

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
