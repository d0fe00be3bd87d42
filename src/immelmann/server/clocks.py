"""The 60 second clock (H4), and the order so far that it would cut short."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.game.game import Game, readable

SECONDS = 60.0
TIMEOUT = "timeout"


class Clock(Struct):
    decision: str | None
    draft: str = ""
    finished: bool = False  # its player has said that the path is whole
    left: float | None = None  # None until it is called
    since: float | None = None  # None while it is stopped
    overtime: bool = False  # only the height is still open
    held: bool = False  # it was the host who stopped it, and not a restart


class Clocks:
    """One game's. Each belongs to one decision, so each is timed apart."""

    def __init__(self, now: Callable[[], float], stored: dict[str, Clock]) -> None:
        self._now = now
        self._clocks = stored
        self._answered: dict[str, Clock] = {}

    @property
    def running(self) -> bool:
        return any(clock.since is not None for clock in self._clocks.values())

    def paused(self, game: Game) -> dict[str, Clock]:
        """As they are to stand if the server stops now."""
        return {
            aircraft: replace(clock, left=None if clock.left is None else self._left(clock), since=None)
            for aircraft, clock in self._live(game).items()
        }

    def _live(self, game: Game) -> dict[str, Clock]:
        for aircraft, clock in list(self._clocks.items()):
            if aircraft not in game.waiting or clock.decision != game.decision_id(aircraft):
                del self._clocks[aircraft]
                if clock.left is not None or clock.overtime:
                    clock.left = clock.left and self._left(clock)
                    self._answered[aircraft] = clock
        return self._clocks

    def after_undo(self, game: Game) -> None:
        """Taking an order back is no way off the clock: it goes on from where it was."""
        live, standing = self._live(game), {step.decision for step in game.record.steps}
        for aircraft in (each for each in game.waiting if each in self._answered):
            if (clock := self._answered[aircraft]).decision not in standing:
                since = None if clock.since is None else self._now()
                live[aircraft] = replace(
                    self._answered.pop(aircraft), decision=game.decision_id(aircraft), since=since
                )

    def _of(self, game: Game, aircraft: str) -> Clock:
        return self._live(game).setdefault(aircraft, Clock(game.decision_id(aircraft)))

    def _left(self, clock: Clock) -> float:
        assert clock.left is not None
        return max(0.0, clock.left - (0 if clock.since is None else self._now() - clock.since))

    def call(self, game: Game, action: str, aircraft: str) -> None:
        """`clock`, `stop-clock` or `restart-clock`, which goes on the record."""
        clock = self._live(game).get(aircraft, Clock(None))
        state = "not on the clock" if clock.left is None else "stopped" if clock.since is None else "running"
        resumed = action == "clock" and state == "stopped" and not clock.held
        if not resumed and (
            state
            != {"clock": "not on the clock", "stop-clock": "running", "restart-clock": "stopped"}[action]
        ):
            raise IllegalOrder("H4", f"{action} does not apply: that aircraft is {state}")
        game.act(action, aircraft=aircraft)
        clock = self._of(game, aircraft)
        clock.left = SECONDS if clock.left is None else self._left(clock)
        clock.held = action == "stop-clock"
        clock.since = None if clock.held else self._now()

    def draft(self, game: Game, aircraft: str, order: str, finished: bool) -> None:
        if aircraft in game.waiting and not (clock := self._of(game, aircraft)).overtime:
            clock.draft, clock.finished = readable(order)[:400], finished

    def check(self, game: Game, aircraft: str, order: str) -> None:
        """Refuse what a player may not send."""
        if order.lower().replace(",", " ").split()[:1] == [TIMEOUT]:
            raise IllegalOrder("H4", "only the server's clock calls a time out")
        clock = self._live(game).get(aircraft)
        if clock and clock.overtime and _path(game, aircraft, order) != _path(game, aircraft, clock.draft):
            raise IllegalOrder(
                "H4", f"time is up, so the path stands ({clock.draft}) and only its height is open"
            )

    def expired(self, game: Game) -> str | None:
        running = (
            each
            for each, clock in self._live(game).items()
            if clock.since is not None and not self._left(clock)
        )
        return next(running, None)

    def time_out(self, game: Game, aircraft: str) -> None:
        clock = self._clocks[aircraft]
        if (
            clock.finished
            and not clock.overtime
            and game.waiting[aircraft] == "move"
            and _path(game, aircraft, clock.draft)
        ):
            # A second minute, if anyone calls it, ends the move after all.
            clock.overtime, clock.left, clock.since = True, None, None
            return
        try:
            game.play(aircraft, f"{TIMEOUT} {clock.draft}")
        except IllegalOrder:
            game.play(aircraft, TIMEOUT)

    def show(self, game: Game) -> dict[str, Json]:
        return {
            aircraft: {
                "seconds_left": None if clock.left is None else round(self._left(clock), 1),
                "running": clock.since is not None,
                "held": clock.held,
                "overtime": clock.draft if clock.overtime else None,
            }
            for aircraft, clock in self._live(game).items()
            if clock.left is not None or clock.overtime
        }


def _path(game: Game, aircraft: str, order: str) -> list[Json] | None:
    with suppress(IllegalOrder):
        return game.preview(aircraft, order).get("path")
    return None
