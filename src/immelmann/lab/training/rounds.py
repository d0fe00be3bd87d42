"""Runs the rounds of a training, and keeps them in a folder from which it can resume."""

import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from immelmann.bots import RECIPES
from immelmann.bots.tactics import tactics_type
from immelmann.bots.value import network as networks
from immelmann.bots.value.network import Network
from immelmann.bots.value.planning import WEIGHTS_FILE, FitSettings, PlanningTactics
from immelmann.core.errors import InputError, quote
from immelmann.files.disk import write_atomically
from immelmann.game.registry import registrations, rule_system
from immelmann.game.setup import set_up
from immelmann.lab import batches, bot_game, run
from immelmann.lab.starts import built_in_scenarios
from immelmann.lab.training import examples as stored
from immelmann.lab.training import playing
from immelmann.lab.training.examples import Examples

T = TypeVar("T")

LEAGUE = ("novice", "veteran", *RECIPES)
_GAMES_A_SHARE = 10
# The network is fitted to the games of the last four fifths of the rounds. A playout is cheap and goes out of
# date sooner, so only the last half of those are kept. These are the most rounds of each.
_MOST_KEPT, _MOST_IMAGINED = 50, 30
_PASSES = 80  # A round's fit draws so many examples for each that the round has added.
_IMAGINED = 1 / 3  # A position of a playout counts for this share of a real one.
_MOST_AVERAGED = 3
_FIRST_RATE, _LAST_RATE = 3e-3, 1e-3


class Training(NamedTuple):
    """What to train, and where.

    There are so many `games` in each of the `rounds` but the first, which veterans play at far less cost.
    That has `first_games`, or else as many as the others. The share `missions` of them must have a mission,
    and the share `teams` of the others are team fights.
    """

    rules: str
    folder: Path
    rounds: int
    games: int
    seed: int = 1
    league: tuple[str, ...] = LEAGUE
    first_games: int | None = None
    missions: float = 0
    teams: float = 0


class Round(NamedTuple):
    """How a round went.

    `error` is the root mean square by which the network missed the round's targets before it was fitted to
    them. `score` is the learner's against the league, if they met.
    """

    number: int
    positions: int
    error: float
    score: float | None


def _tactics_of(training: Training) -> type[PlanningTactics[Any, Any, Any, Any]]:
    """Return the tactics of the game that is to be trained, or raise `InputError` if they cannot be."""
    name = rule_system(training.rules).name
    scenarios = built_in_scenarios(name)
    if not scenarios or not issubclass(tactics := tactics_type(set_up(scenarios[0])), PlanningTactics):
        raise InputError(f"the bots of {quote(name)} have no learned value to train")
    return tactics


def check(training: Training) -> None:
    """Raise `InputError` unless this training can start, and make its folder."""
    name = rule_system(training.rules).name
    _tactics_of(training)
    for each in training.league:
        bot_game.make_bot(each, 0)
    try:
        import immelmann.lab.training.fitting  # noqa: F401
    except ImportError:
        raise InputError("training needs JAX; in Immelmann's source, run pip install '.[train]'") from None
    try:
        (training.folder / name).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{training.folder}: cannot be used as a folder: {error.strerror}") from None


def weights_path(training: Training) -> Path:
    """Return the file that holds the weights for play, as of the last round that was finished."""
    return training.folder / rule_system(training.rules).name / WEIGHTS_FILE


def _path(training: Training, kind: str, number: int) -> Path:
    return weights_path(training).with_name(f"{kind}-{number:04}.npz")


def train(training: Training, workers: run.Workers) -> Iterator[Round]:
    """Play and fit each round that the folder does not hold already. `check` must have passed.

    A round's games and its fit depend only on the seed, its number and the rounds before. So neither the
    workers nor an interruption changes the result.
    """
    from immelmann.lab.training.fitting import fit

    done, settings = 0, _tactics_of(training).fit_settings
    while _path(training, "weights", done + 1).exists():
        done += 1
    network = _weights(training, done) if done else None
    real, playouts = _Kept(training, "examples"), _Kept(training, "playouts")
    numbers = range(done + 1, training.rounds + 1)
    for number, played in zip(numbers, _played(training, numbers, workers), strict=True):
        fresh = stored.joined(each for share in played for each in share.examples)
        imagined = stored.joined(each for share in played for each in share.imagined)
        network = network or networks.untrained(fresh[0].inputs, training.seed, settings.width)
        error = _error(network, fresh + imagined, settings)
        kept = real.after(number, fresh, dropped=max(number // 5, number - _MOST_KEPT))
        kept_imagined = playouts.after(number, imagined, dropped=max(number // 2, number - _MOST_IMAGINED))
        draws = _PASSES * sum(_counts(fresh, imagined))
        rate = max(_LAST_RATE, _FIRST_RATE * 0.98**number)
        counts = _counts(kept, kept_imagined)
        network = fit(network, kept + kept_imagined, counts, draws, rate, training.seed + number, settings)
        write_atomically(weights_path(training), networks.encode(_averaged(training, number, network)))
        write_atomically(_path(training, "weights", number), networks.encode(network))
        scores = [score for share in played for score in share.scores]
        positions = sum(each.size for each in fresh + imagined)
        yield Round(number, positions, error, sum(scores) / len(scores) if scores else None)


def _weights(training: Training, number: int) -> Network:
    return _read(_path(training, "weights", number), networks.decode)


def _averaged(training: Training, number: int, network: Network) -> Network:
    """Return the mean of this round's weights and the last few before, in which each fit's luck cancels."""
    earlier = range(number - min(_MOST_AVERAGED - 1, number // 5), number)
    every = [network, *(_weights(training, each) for each in earlier)]
    return {name: np.mean([each[name] for each in every], axis=0, dtype=np.float64) for name in network}


def _counts(real: list[Examples], imagined: list[Examples]) -> list[float]:
    return [each.size for each in real] + [_IMAGINED * each.size for each in imagined]


class _Kept:
    """The examples of one kind from the last rounds, which are kept both in the folder and in memory."""

    def __init__(self, training: Training, kind: str) -> None:
        self._path = partial(_path, training, kind)
        self._rounds: dict[int, list[Examples]] = {}

    def after(self, number: int, fresh: list[Examples], dropped: int) -> list[Examples]:
        """Store a round's examples, and return them with those of the rounds after the first `dropped`."""
        write_atomically(self._path(number), stored.encode(fresh))
        self._path(dropped).unlink(missing_ok=True)
        self._rounds.pop(dropped, None)
        self._rounds[number] = fresh
        for each in range(dropped + 1, number):
            if each not in self._rounds and self._path(each).exists():
                self._rounds[each] = _read(self._path(each), stored.decode)
        return stored.joined(piece for each in sorted(self._rounds) for piece in self._rounds[each])


def _read(path: Path, decode: Callable[[bytes], T]) -> T:
    try:
        return decode(path.read_bytes())
    except (OSError, ValueError, EOFError, KeyError, zipfile.BadZipFile, InputError):
        raise InputError(
            f"{path}: is missing or damaged, so the training cannot go on in this folder"
        ) from None


def _played(training: Training, numbers: range, workers: run.Workers) -> Iterator[list[playing.Played]]:
    """Yield the games of each round. The workers go on to the next round while this one is fitted."""
    if (executor := workers.executor) is None:
        yield from ([playing.play(each) for each in _shares(training, number)] for number in numbers)
        return
    started: dict[int, list[Future[playing.Played]]] = {}
    for number in numbers:
        for each in (number, number + 1):
            if each in numbers and each not in started and _played_with(each) < number:
                started[each] = [executor.submit(playing.play, share) for share in _shares(training, each)]
        yield [future.result() for future in started.pop(number)]


def _played_with(number: int) -> int:
    """Return the round whose weights play this one, which is the last but one. For the first it is 0."""
    return number - 1 if number <= 2 else number - 2


def _shares(training: Training, number: int) -> list[playing.Share]:
    if earlier := _played_with(number):
        games, weights = training.games, networks.encode(_weights(training, earlier))
    else:
        games, weights = training.first_games or training.games, None
    seeds = [f"training {training.seed} {number} {game}" for game in range(games)]
    rules, code = rule_system(training.rules).name, batches.own_fingerprint()
    share = playing.Share(
        rules, (), training.league, weights, code, registrations(), training.missions, training.teams
    )
    firsts = range(0, len(seeds), _GAMES_A_SHARE)
    return [share._replace(seeds=tuple(seeds[first : first + _GAMES_A_SHARE])) for first in firsts]


def _error(network: Network, examples: list[Examples], settings: FitSettings) -> float:
    estimated = ((each, stored.estimates_of(network, each.inputs)) for each in examples)
    misses = [estimates - stored.targets_of(each, estimates, settings) for each, estimates in estimated]
    return float(np.sqrt(np.mean(np.concatenate(misses) ** 2)))
