"""A player's questions about an aircraft's orders are answered by the runner, from the position alone.

To add a question, write it as a method of `MoveOptions`, and pass that method to `Questions.answer`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic

from immelmann.core.data import Json
from immelmann.core.effort import limiting_paths
from immelmann.core.errors import InputError
from immelmann.game import position
from immelmann.hosting.interfaces import T
from immelmann.hosting.move_options import MoveOptions
from immelmann.hosting.seats import Caller

# A stock fighter's deepest dive on to eight enemies needs 22 million. This many take about 400 MB.
MOST_PATH_NUMBERS = 30_000_000


@dataclass(frozen=True)
class Answer(Generic[T]):
    """This holds what a question found. It is not `complete` if a limit cut the search short."""

    found: T
    complete: bool


@dataclass(frozen=True)
class Questions:
    """These are a caller's questions about one of his aircraft. `guess` is as for `MoveOptions`.

    Those that are `unhurried` have a queue and a runner of their own, so the others never wait behind them.
    """

    caller: Caller
    aircraft: str
    guess: str | None = None
    unhurried: bool = False

    async def ask(self, method: Callable[..., T], *arguments: object) -> Answer[T]:
        """Return what a method of `MoveOptions` gives for these arguments, or raise its error."""
        packed, host = position.pack(self.caller.game_for(self.aircraft)), self.caller.game_host
        work = host.aids_work if self.unhurried else host.work
        return await work.run(
            self.caller.game_id, work_out, packed, self.aircraft, self.guess, method, arguments
        )

    async def answer(self, key: str, method: Callable[..., object], *arguments: object) -> Json:
        """Return the same as the page wants it, under this key."""
        answer = await self.ask(method, *arguments)
        return {key: answer.found, "complete": answer.complete}

    async def danger(self, speed: int | None, notch: int | None, order: str | None) -> Json:
        """Return the enemy's best reply to an order, or else to each hex at a speed and notch."""
        aside = replace(self, unhurried=True)
        if order is not None:
            return (await aside.ask(MoveOptions.danger_of_order, order)).found
        if speed is None or notch is None:
            raise InputError("danger: give order=, or both speed= and notch=")
        return (await aside.ask(MoveOptions.danger_by_hex, speed, notch)).found


@lru_cache(maxsize=2)
def _options(packed: bytes, aircraft: str, guess: str | None) -> MoveOptions:
    """Return the options in a position. A player asks many questions of one, and they share much work."""
    return MoveOptions(position.unpack(packed), aircraft, guess)


def work_out(
    packed: bytes, aircraft: str, guess: str | None, method: Callable[..., T], arguments: tuple[object, ...]
) -> Answer[T]:
    """Answer one question. The runner calls this, perhaps in another process."""
    options = _options(packed, aircraft, guess)
    options.out_of_time = False
    with limiting_paths(MOST_PATH_NUMBERS) as limit:
        found = method(options, *arguments)
    return Answer(found, not limit.reached and not options.out_of_time)
