"""A page is kept up to date by messages that hold only what has changed.

The first message has the whole view, with the seats and the chat. In each, `n` is the game's version and
`after` is that of the message before. So a page that has missed one starts again, and nothing is replayed.
"""

import msgspec

from immelmann.core.data import Json
from immelmann.core.events import Event
from immelmann.hosting.seats import Caller


class Updates:
    """This remembers what one page has been sent."""

    def __init__(self) -> None:
        self._version: int | None = None
        self._hashes: dict[str, int] = {}
        self._log: list[Event] = []

    def next_message(self, caller: Caller) -> bytes:
        """Return, as JSON, the view's keys that have changed, and the log from where it first differs."""
        hosted = caller.hosted
        view: Json = hosted.view(caller.held) | {"seats": hosted.seats(), "chat": list(hosted.chat.lines)}
        view.setdefault("clocks", {})
        log = view.pop("log")
        differing = (n for n, (old, new) in enumerate(zip(self._log, log, strict=False)) if old is not new)
        kept = next(differing, min(len(self._log), len(log)))
        parts = {key: msgspec.json.encode(value) for key, value in view.items()}
        changed = {
            key: msgspec.Raw(part) for key, part in parts.items() if hash(part) != self._hashes.get(key)
        }
        message = {"n": hosted.version, "after": self._version, "changed": changed}
        self._version, self._log = hosted.version, log
        self._hashes = {key: hash(part) for key, part in parts.items()}
        return msgspec.json.encode(message | {"log_from": kept, "log": log[kept:]})
