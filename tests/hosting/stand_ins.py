"""The simplest store, bot runner and notifier that keep the contracts in `hosting.interfaces`."""

import pickle
from copy import deepcopy

import msgspec

from immelmann.game.record import decode
from immelmann.hosting.errors import no_such_game
from immelmann.hosting.game_host import GameHost


class MemoryStore:
    """Keeps each game in a dictionary. While `full` is set, every change fails."""

    def __init__(self):
        self.games, self.full = {}, False

    def add(self, game_id, record, summary, keys):
        self.games[game_id] = {"chat": [], "keys": dict(keys), "record": msgspec.json.encode(record)}
        self.update_summary(game_id, summary)

    def update(self, game_id, change):
        if self.full:
            raise OSError("the store is full")
        if game_id not in self.games:
            raise no_such_game(game_id)
        game, record = self.games[game_id], change.record
        # The stored steps are reused as a real store reuses them, so a wrong `unchanged_steps` shows.
        kept = self.record(game_id).steps[: change.unchanged_steps]
        steps = kept + record.steps[change.unchanged_steps :]
        game["record"] = msgspec.json.encode(msgspec.structs.replace(record, steps=steps))
        game["chat"] += change.new_lines
        game["keys"] = {
            secret: key for secret, key in game["keys"].items() if key.seat not in change.new_keys
        }
        game["keys"].update(filter(None, change.new_keys.values()))
        self.update_summary(game_id, change.summary)

    def update_summary(self, game_id, summary):
        self.games[game_id]["summary"] = deepcopy(summary)

    def delete(self, game_id):
        del self.games[game_id]

    def delete_first_steps(self, game_id, count):
        if game_id not in self.games:
            raise no_such_game(game_id)
        return False  # A record is kept in one piece here.

    def missing(self, game_ids):
        return set(game_ids) - self.games.keys()

    def title(self, game_id):
        return self.games[game_id]["summary"].title

    def started(self, game_id):
        return 0.0 if game_id in self.games else None

    def count(self, days):
        return len(self.games), sum(not game["summary"].outcome for game in self.games.values())

    def due(self, now):
        times = {game_id: game["summary"].wake_at for game_id, game in self.games.items()}
        return [game_id for game_id, time in times.items() if time is not None and time <= now]

    def record(self, game_id):
        return decode(self.games[game_id]["record"]) if game_id in self.games else None

    def head(self, game_id):
        return (record := self.record(game_id)) and msgspec.structs.replace(record, steps=[])

    def steps(self, game_id):
        return map(msgspec.json.encode, self.record(game_id).steps)

    def summary(self, game_id):
        return deepcopy(self.games[game_id]["summary"]) if game_id in self.games else None

    def chat(self, game_id, most):
        return self.games[game_id]["chat"][-most:] if game_id in self.games else []

    def key(self, game_id, secret):
        return self.games[game_id]["keys"].get(secret)

    def keys(self, game_id):
        return list(self.games[game_id]["keys"].values())


class InlineBots:
    """Does a bot's work at once. A bot that raises is not excused, so the game stalls and its test fails."""

    def warm_up(self):
        pass

    def close(self):
        pass

    async def run(self, work, *arguments, deadlines=1):
        return work(*arguments)


class InlineRunner:
    """Does the work at once, on copies, as another process would be given them."""

    def warm_up(self):
        pass

    def close(self):
        pass

    async def call(self, work, *arguments, deadlines=1):
        work, arguments = pickle.loads(pickle.dumps((work, arguments)))
        return pickle.loads(pickle.dumps(work(*arguments)))


class RecordingNotifier:
    """Notes the version that was in the store at the moment of each notice."""

    def __init__(self, store):
        self._store, self.stored_versions = store, []

    def notify(self, game_id):
        summary = self._store.summary(game_id)
        self.stored_versions.append(summary and summary.version)

    def is_watched(self, game_id):
        return False


def hosting(store=None):
    """Return a game host on a new store or on this one, and its notifier. Its time stands still."""
    store = store or MemoryStore()
    notifier = RecordingNotifier(store)
    return GameHost(store, InlineBots(), InlineRunner(), notifier, lambda: 0.0), notifier
