"""These errors refuse a request for a reason that has nothing to do with a game's rules."""


class Refusal(Exception):
    """A request was refused, and nothing has changed. Programs go by `code`, and people read the message."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class NotIdentified(Refusal):
    """The request needs a token or a key, and has none that is good."""


class NotAllowed(Refusal):
    """This caller may not do that."""


class NotFound(Refusal):
    """The thing that was asked for does not exist."""


class WrongMoment(Refusal):
    """The request has come too late or too early, as an order for a closed decision has."""


class LimitReached(Refusal):
    """The request would go past a fixed limit."""


class Unavailable(Refusal):
    """The request is good, but has had no answer. It may be tried again."""
