"""Reads the lessons of flight school, which are TOML files in the folder `lessons` of a game's package."""

import tomllib
from functools import cache
from importlib import resources
from typing import Literal

import msgspec
from msgspec import Struct

from immelmann.core.data import Json
from immelmann.files.disk import packaged

Control = Literal["guess", "speed", "height", "cell", "facing", "confirm"]
Sight = Literal["pupil", "enemy", "heights", "throttle", "plan", "odds"]


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """A step is one thing that the coach says. It has a control to `use`, or else something to `look` at.

    The control is to be set as the exercise's order has it. A step about some other move has its own `order`.
    """

    say: str
    use: Control | None = None
    look: Sight | None = None
    order: str | None = None


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    """A goal is what an order must do. Hits are those to be expected, so no die has a say in it.

    `lead` is the least by which the order's hits must exceed those of the enemy's best reply.
    """

    speed: int | None = None
    altitude: int | None = None
    cells: tuple[tuple[int, int], ...] = ()
    facing: str | None = None
    least_hits: float | None = None
    most_reply: float | None = None
    lead: float | None = None


class Exercise(Struct, frozen=True, forbid_unknown_fields=True):
    """An exercise is one decision of the pupil's. The coach leads to `order`, but others may pass too.

    `otherwise` has the coach's words for each key of the goal that may be missed, and under `shot` for an
    order that has none. Where both sides move at once, `guess` names what the enemy's script does.
    """

    order: str
    goal: Goal
    steps: tuple[Step, ...]
    otherwise: dict[str, str]
    guess: str | None = None


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    """A lesson is a scenario of two aircraft, the pupil's and then the enemy's, with exercises to fly in it.

    `script` has the enemy's move for each turn. If he `attacks`, he flies to his best shot if he has one.
    """

    number: int
    title: str
    aim: str
    praise: str
    script: tuple[str, ...]
    scenario: Json
    exercises: tuple[Exercise, ...]
    attacks: bool = False

    @property
    def heading(self) -> str:
        """Return the title of the lesson's scenario, by which a game is known to be this lesson."""
        return f"Lesson {self.number}: {self.title}"

    @property
    def pupil(self) -> str:
        return str(self.scenario["aircraft"][0]["id"])

    @property
    def enemy(self) -> str:
        return str(self.scenario["aircraft"][1]["id"])


@cache
def built_in_lessons(package: str) -> dict[str, Lesson]:
    """Return the lessons that come with a rule system's package, by name. It need not have any."""
    if not (resources.files(package) / "lessons").is_dir():
        return {}
    texts = packaged(package, "lessons", ".toml")
    return {name: msgspec.convert(tomllib.loads(text), Lesson) for name, text in texts.items()}
