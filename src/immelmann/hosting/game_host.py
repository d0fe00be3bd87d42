"""The `GameHost` loads games, stores each change to them, and plays their bots' turns and their time outs."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from immelmann.bots import LEVELS
from immelmann.core.dice import draw
from immelmann.core.errors import InputError
from immelmann.game.create import resuming
from immelmann.game.game import Game
from immelmann.game.record import decode_steps
from immelmann.game.slices import Slices, finish
from immelmann.hosting.bot_turns import choose_order, next_turn, play_turn
from immelmann.hosting.chat import LINES_SHOWN, Chat
from immelmann.hosting.clocks import Clocks
from immelmann.hosting.correspondence import Correspondence
from immelmann.hosting.errors import Damaged, LimitReached, NotFound, no_such_game
from immelmann.hosting.hosted_game import Change, HostedGame, Key
from immelmann.hosting.interfaces import BotRunner, Notifier, Runner, Store
from immelmann.hosting.long_views import encoding
from immelmann.hosting.own_bots import choose_own_order, give_to_substitute, is_built_in
from immelmann.hosting.work import WorkQueues

log = logging.getLogger(__name__)

GAMES_IN_MEMORY = 256
SIZE_IN_MEMORY = 600_000  # in steps times aircraft. The longest game of eight a side has about 100,000.
MOST_GAMES = 50_000
MOST_IN_PLAY, WITHIN_DAYS = 1000, 30
SECONDS_BETWEEN_WAKINGS = 10.0
_STEPS_A_WRITE = 32
_TICK_SECONDS = 0.25
_TICKS_BETWEEN_SAVES = 20


class GameHost:
    """A game host runs all the games in one store. `now` returns seconds from any fixed moment.

    The `aids_runner` works out the danger and the suggestions, so that they never occupy the `runner`.
    `own_bots` gives the factory of each bot that the server's owner offers, by its name. Deadlines must
    outlast a restart, so they go by `calendar`, which returns seconds since 1970.

    It is used from one event loop alone, and no change waits for anything, so each is whole before the next.
    """

    def __init__(
        self,
        store: Store,
        bots: BotRunner,
        runner: Runner,
        notifier: Notifier,
        now: Callable[[], float],
        aids_runner: Runner | None = None,
        own_bots: Mapping[str, str] | None = None,
        calendar: Callable[[], float] = time.time,
    ) -> None:
        self.calendar = calendar
        self._own_bots = dict(own_bots or {})
        self.offered_bots = [*LEVELS, *self._own_bots]
        self.store, self.bots, self._notifier, self._now = store, bots, notifier, now
        self.work, self.aids_work = WorkQueues(runner), WorkQueues(aids_runner or runner)
        self._games: OrderedDict[str, HostedGame] = OrderedDict()  # The one used longest ago is first.
        self.damaged: dict[str, str] = {}  # It holds why each game that failed to load did so.
        self._loads: dict[str, asyncio.Task[None]] = {}
        self._bot_tasks: dict[str, asyncio.Task[None]] = {}
        self._watchers: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Begin to watch the clocks and deadlines. Otherwise they run out only when a game is looked at."""
        self._watchers = [asyncio.create_task(self._watch_clocks()), asyncio.create_task(self._wake_games())]

    def stop(self) -> None:
        """Stop the bots and the clocks for good, and save the time that each clock has left."""
        for task in (*self._watchers, *self._loads.values(), *self._bot_tasks.values()):
            task.cancel()
        self._save_clocks()

    def adding(
        self, game_id: str, game: Game, keys: Mapping[str, Key], days: int | None = None
    ) -> Slices[None]:
        """Store a new game with its keys, each under its secret, and set its bots going.

        With `days` for each decision, it is played by correspondence.
        """
        stored, in_play = self.store.count(WITHIN_DAYS)
        cure = "delete a game that you organise; a server's owner can also use `immelmann games delete`"
        if stored >= MOST_GAMES:
            raise LimitReached("too_many_games", f"at most {MOST_GAMES:,} games are kept; {cure}")
        if in_play >= MOST_IN_PLAY:
            raise LimitReached(
                "too_many_games", f"there are {MOST_IN_PLAY:,} games in play; finish or {cure}"
            )
        if any(seat.bot for seat in game.record.seats):
            self.bots.warm_up()
        hosted = HostedGame(game, 0, keys.values(), Chat((), self._now), Clocks(game, self._now, {}))
        hosted.correspondence = Correspondence(days) if days else None
        hosted.go_on_by_correspondence(self.calendar())
        record, summary = game.record, hosted.summary()
        self.store.add(game_id, replace(record, steps=record.steps[:_STEPS_A_WRITE]), summary, keys)
        # The summary counts all the steps, so a long record that is left half written is known to be damaged.
        try:
            for first in range(_STEPS_A_WRITE, len(record.steps), _STEPS_A_WRITE):
                yield
                part = replace(record, steps=record.steps[: first + _STEPS_A_WRITE])
                self.store.update(game_id, Change(part, first, summary, [], {}))
        except Exception:
            with _logging_failure(f"The half-written game {game_id} could not be deleted"):
                self.store.delete(game_id)
            raise
        self._keep(game_id, hosted)
        self._start_bots(game_id)

    async def load(self, game_id: str) -> None:
        """Bring a game into memory, in slices. Await this before `find`, which would load it all at once."""
        if game_id not in self._games:
            if game_id not in self._loads:
                self._loads[game_id] = task = asyncio.create_task(self.work.in_slices(self._loading(game_id)))
                task.add_done_callback(lambda _: self._loads.pop(game_id))
            await asyncio.shield(self._loads[game_id])

    def find(self, game_id: str) -> HostedGame:
        """Return a game, loading it if need be. Do not hold it over an `await`, when it may be dropped."""
        if game_id not in self._games:
            finish(self._loading(game_id))
        self._games.move_to_end(game_id)
        return self._games[game_id]

    @contextmanager
    def changing(self, game_id: str, by: int | None = None, secret: bool = False) -> Iterator[HostedGame]:
        """Give out a game to be changed. When the block ends, store the change and tell those watching.

        `by` is the seat that makes the change. Nobody is told of a `secret` one, unless an order comes of it.

        A block that raises must not have changed anything. If the store fails, the copy in memory is dropped,
        so that the game is next loaded as it was before.
        """
        hosted = self.find(game_id)
        record, lines_before = hosted.game.record, hosted.chat.count
        before = list(record.steps)
        yield hosted
        try:
            turns_begun = hosted.go_on_by_correspondence(self.calendar(), by)
            unchanged = sum(old is new for old, new in zip(before, record.steps, strict=False))
            public = not secret
            if len(record.steps) > unchanged == len(before):
                # That a sealed order has been replaced is a secret, so it gets no version and nobody is told.
                public = not record.steps[-1].replaces
            if public:
                hosted.version += 1
            new_lines = [line for line in hosted.chat.lines if line.number > lines_before]
            change = Change(record, unchanged, hosted.summary(), new_lines, hosted.new_keys, turns_begun)
            self.store.update(game_id, change)
        except Exception:
            del self._games[game_id]
            self.forget_deleted([game_id])
            raise
        hosted.new_keys = {}
        self.work.note_change()
        if public:
            self._notifier.notify(game_id)
        self._start_bots(game_id)

    def catch_up(self, game_id: str) -> None:
        """Play any time outs that are due, and set the bots going, since they wait after a restart."""
        clocks = self.find(game_id).clocks
        while late := clocks.expired():
            with self.changing(game_id):
                clocks.time_out(late)
        self._start_bots(game_id)

    def deleting(self, game_id: str) -> Slices[None]:
        """Remove a game for good, and tell those watching. If this is cut short, the game is left damaged."""
        while self.store.delete_first_steps(game_id, _STEPS_A_WRITE):
            yield
        self.store.delete(game_id)
        self.forget_deleted([game_id])

    def forget_deleted(self, game_ids: Collection[str]) -> None:
        """Drop any of these games that has left the store, as when the server owner has deleted it."""
        for game_id in self.store.missing(game_ids):
            self.reload(game_id)

    def reload(self, game_id: str) -> None:
        """Have a game read afresh when it is next wanted, since it has been changed in the store."""
        self._games.pop(game_id, None)
        self.damaged.pop(game_id, None)
        self._notifier.notify(game_id)

    def _loading(self, game_id: str) -> Slices[None]:
        """Read a game into memory. Turn a failure into `Damaged`, and remember it for the list of games."""
        try:
            summary, head = self.store.summary(game_id), self.store.head(game_id)
            if head is None or summary is None:
                raise no_such_game(game_id)
            game = yield from resuming(head, decode_steps(self.store.steps(game_id)), trusted=True)
            chat = Chat(self.store.chat(game_id, LINES_SHOWN), self._now)
        except (Damaged, InputError) as error:
            self.damaged[game_id] = str(error) if isinstance(error, Damaged) else f"this game {error}"
            raise Damaged(self.damaged[game_id]) from None
        self.damaged.pop(game_id, None)
        # Between two slices the game may have been deleted, or loaded by `find` and then changed.
        if game_id not in self._games and self.store.summary(game_id) == summary:
            clocks = Clocks(game, self._now, summary.clocks)
            keys = self.store.keys(game_id)
            self._keep(game_id, HostedGame(game, summary.version, keys, chat, clocks, summary.correspondence))
        elif game_id not in self._games:
            yield from self._loading(game_id)

    def _keep(self, game_id: str, hosted: HostedGame) -> None:
        """Keep a game in memory. While that holds too much, drop the stalest that nobody is watching."""
        self._games[game_id] = hosted
        size = sum(_size(each.game) for each in self._games.values())
        for other in list(self._games):
            if len(self._games) <= GAMES_IN_MEMORY and size <= SIZE_IN_MEMORY:
                break
            if other != game_id and not self._notifier.is_watched(other):
                size -= _size(self._games.pop(other).game)

    def _with_running_clocks(self) -> list[str]:
        return [game_id for game_id, hosted in self._games.items() if hosted.clocks.running]

    def _save_clocks(self) -> None:
        for game_id in self._with_running_clocks():
            with _logging_failure(f"The clocks of game {game_id} could not be stored"):
                self.store.update_summary(game_id, self._games[game_id].summary())

    async def _watch_clocks(self) -> None:
        while True:
            for _ in range(_TICKS_BETWEEN_SAVES):
                await asyncio.sleep(_TICK_SECONDS)
                with _logging_failure("The store could not be searched for deleted games"):
                    self.forget_deleted(self._games)
                for game_id in self._with_running_clocks():
                    with _logging_failure(f"A time out in game {game_id} could not be played"):
                        self.catch_up(game_id)
            self._save_clocks()

    async def _wake_games(self) -> None:
        """Set the bots going in each game by correspondence that waits for one, or has passed a deadline."""
        while True:
            with _logging_failure("The store could not be searched for deadlines"):
                for game_id in self.store.due(self.calendar()):
                    if game_id not in self.damaged:
                        with _logging_failure(f"Game {game_id} could not be loaded for its deadline"):
                            await self.load(game_id)
                            self._start_bots(game_id)
            await asyncio.sleep(SECONDS_BETWEEN_WAKINGS)

    def _start_bots(self, game_id: str) -> None:
        if game_id not in self._bot_tasks and next_turn(self.find(game_id), self.calendar()):
            self._bot_tasks[game_id] = asyncio.create_task(self._play_bots(game_id))

    async def _play_bots(self, game_id: str) -> None:
        """Play a game's bots, one order at a time, until it waits for none of them."""
        with _logging_failure(f"The bots of game {game_id} have stopped until someone looks at it"):
            while turn := next_turn(self.find(game_id), self.calendar()):
                game, factory = self.find(game_id).game, self._own_bots.get(turn.bot)
                if not factory and not is_built_in(turn.bot):
                    with self.changing(game_id) as hosted:
                        give_to_substitute(hosted, turn.seat)
                    continue
                asked_at, seed = game.record.steps[-1], draw(game.record.seed, f"bot {turn.aircraft}")
                view = await self.work.in_slices(encoding(game.view_to_encode(*turn.seat.aircraft)))
                if factory:
                    order = await self.bots.run(choose_own_order, factory, seed, view, turn.aircraft)
                else:
                    order = await self.bots.run(choose_order, turn.bot, seed, view, turn.aircraft)
                await self.load(game_id)
                # Someone may have moved, or taken a move back, while the bot thought.
                if self.find(game_id).game.record.steps[-1] is asked_at:
                    with self.changing(game_id) as hosted:
                        play_turn(hosted.game, turn, order)
        del self._bot_tasks[game_id]


def _size(game: Game) -> int:
    return len(game.record.steps) * len(game.setup.sides)


@contextmanager
def _logging_failure(message: str) -> Iterator[None]:
    """Log an error and carry on. This is for work in the background, which has no caller to tell."""
    try:
        yield
    except NotFound:
        pass  # The game has been deleted meanwhile, so its work is not wanted.
    except Exception:
        log.exception(message)
