"""K8: the three sorties that a day of flying offers. They follow from the career, and are never stored."""

from typing import Literal, NamedTuple

from msgspec import Struct

from immelmann.careers.briefings import in_words
from immelmann.careers.career import Career
from immelmann.careers.pilots import Pilot
from immelmann.careers.sortie_rolls import complete
from immelmann.careers.sortie_scenarios import brief
from immelmann.careers.sorties import Flight, Lines, Sortie, tasks_for, two_seaters
from immelmann.careers.tasks import Assignment
from immelmann.core.dice import Dice, LoggedRoll, dice_for, draw
from immelmann.core.scenario import Side, enemy_of
from immelmann.core.sorties import Ground, Place, pick
from immelmann.game.registry import rule_system

Risk = Literal["low", "moderate", "high"]
Skill = Literal["raw", "seasoned", "expert"]
RISKS: tuple[Risk, ...] = ("low", "moderate", "high")


class Odds(NamedTuple):
    """What makes one degree of risk. Each of its `sizes` is the numbers of his wingmen and of enemies.

    `skill` is added to the die for each enemy's skill. The sortie is over this `ground` if its task allows
    that, and otherwise its place is rolled by K7.
    """

    sizes: tuple[tuple[int, int], ...]
    skill: int
    ground: Ground | None = None


_ODDS: dict[Risk, Odds] = {
    "low": Odds(sizes=((1, 1), (2, 1)), skill=-2, ground="own"),
    "moderate": Odds(sizes=((2, 2),), skill=-1, ground="front"),
    "high": Odds(sizes=((1, 2), (1, 2), (2, 3)), skill=0),
}
# Until he has taken the first of the `_STEPS_UP`, his side is always the larger.
_ODDS_FOR_A_NEW_PILOT: dict[Risk, Odds] = {
    "low": Odds(sizes=((2, 1),), skill=-2, ground="own"),
    "moderate": Odds(sizes=((1, 1), (2, 2)), skill=-1, ground="front"),
    "high": Odds(sizes=((2, 2),), skill=0),
}
# An enemy's die is raised by one for each of these that the player has reached, in missions or in kills.
_STEPS_UP = ((12, 5), (24, 10), (36, 15))
_SEASONED_FROM, _EXPERT_FROM = 6, 8
_RIVAL_FROM_SORTIE = 3
_RIVAL_FLIES_ON = 2


class Offer(Struct, frozen=True, kw_only=True):
    """One of the day's sorties. `index` is 0, 1 or 2, in rising order of `risk`.

    `task` is the task's name, and `task_title` and `summary` are its words. `title`, `where`, `briefing` and
    `orders` are this sortie's own. He may take up to `wingmen` of the squadron, and may have a `two_seater`
    to look after. `enemy` says in words what he will meet. `skills` has an entry for each enemy aircraft, and
    the `rival`, if he is up, leads their fighters. `lines` are the generator's, with all the dice for them,
    and `rolls` are those for the rival and for the enemy's skill.
    """

    index: int
    risk: Risk
    task: str
    task_title: str
    summary: str
    title: str
    where: str
    briefing: str
    orders: str
    wingmen: int
    two_seater: str | None
    enemy: str
    skills: tuple[Skill, ...]
    rival: Pilot | None
    lines: Sortie
    rolls: tuple[LoggedRoll, ...]


def offers(career: Career) -> list[Offer]:
    """Return the day's three offers, each with another task. There are none once the career has ended."""
    if career.ending:
        return []
    dice = dice_for(career.seed, f"offers:{career.next_number}")
    return [_offer(career, index, task, dice) for index, task in enumerate(_three_tasks(career, dice))]


def fit_mates(career: Career) -> list[Pilot]:
    """Return those who can be his wingmen today, the most experienced first."""
    fit = (each for each in career.mates if each.status == "flying")
    return sorted(fit, key=lambda each: -each.missions)


def steps_up(pilot: Pilot) -> int:
    """Return how far a pilot has risen, from 0 to 3."""
    return sum(pilot.missions >= missions or pilot.kills >= kills for missions, kills in _STEPS_UP)


def _three_tasks(career: Career, dice: Dice) -> list[Assignment]:
    """Draw three tasks by their weights, and return them with the safest first.

    An attack on a two-seater counts as one degree riskier, since even a raw crew's rear gun can kill him.
    """
    enemy = enemy_of(career.pilot.side)
    left, drawn = tasks_for(career.rules, career.month, career.nation), []
    for _ in RISKS:
        drawn.append(pick(dice, [each for each in left for _ in range(each.task.weight)]))
        left.remove(drawn[-1])
    return sorted(drawn, key=lambda each: each.task.risk + (each.two_seater_side == enemy))


def _roll_rival(career: Career, task: Assignment, dice: Dice) -> tuple[Pilot | None, list[LoggedRoll]]:
    """Return the rival if he is up. He stays away if the task needs a two-seater that his nation lacks."""
    ace = career.rival
    if ace is None or ace.status != "flying" or career.next_number < _RIVAL_FROM_SORTIE:
        return None, []
    if task.two_seater_side == ace.side and not two_seaters(
        rule_system(career.rules), career.month, ace.nation
    ):
        return None, []
    die = dice.roll()
    is_up = die <= _RIVAL_FLIES_ON
    story = "is up" if is_up else "is elsewhere"
    roll = LoggedRoll("K8", f"{ace.name} {story} (rolled {die}, needed {_RIVAL_FLIES_ON} or less).", die)
    return (ace if is_up else None), [roll]


def _roll_skills(
    flight: Flight, rival: Pilot | None, bonus: int, dice: Dice
) -> tuple[list[Skill], list[LoggedRoll]]:
    """Roll the skill of each of the enemy's pilots. The rival, who leads their fighters, is an expert."""
    skills: list[Skill] = []
    rolls = []
    for index, aircraft in enumerate(flight.types):
        if rival and index == len(flight.types) - len(flight.fighters):
            skills.append("expert")
            continue
        die = dice.roll()
        skills.append(_skill(die + bonus))
        text = f"The pilot of {in_words([aircraft])} is {skills[-1]} (rolled {die}, modified by {bonus:+})."
        rolls.append(LoggedRoll("K8", text, die))
    return skills, rolls


def _offer(career: Career, index: int, task: Assignment, dice: Dice) -> Offer:
    side, risk = career.pilot.side, RISKS[index]
    odds = _ODDS[risk] if steps_up(career.pilot) else _ODDS_FOR_A_NEW_PILOT[risk]
    enemy = enemy_of(side)
    rival, rolls = _roll_rival(career, task, dice) if risk == "high" else (None, [])
    wingmen, opposed_by = pick(dice, odds.sizes)
    # A two-seater takes the place of one wingman, but he always may take one.
    wingmen = max(1, wingmen - (task.two_seater_side == side))
    wingmen = min(wingmen, len(fit_mates(career)))
    flights: dict[Side, Flight | None] = {side: Flight((career.aircraft,) * (1 + wingmen)), enemy: None}
    allies = None if side == "german" else career.nation
    if rival:
        flights[enemy], allies = Flight((rival.aircraft,)), allies or rival.nation
    places: dict[Ground | None, Place] = {"own": side, "front": "front"}
    given = Lines(
        date=career.month,
        allies=allies,
        task=task.task.name,
        allied=flights["allied"],
        german=flights["german"],
        place=places[odds.ground] if places.get(odds.ground) in task.places else None,
        numbers={enemy: opposed_by},
    )
    lines = complete(career.rules, side, given, draw(career.seed, f"lines:{career.next_number}:{index}"))
    words, enemies = brief(lines), lines.flight(enemy).types
    skills, skill_rolls = _roll_skills(lines.flight(enemy), rival, odds.skill + steps_up(career.pilot), dice)
    return Offer(
        index=index,
        risk=risk,
        task=task.task.name,
        task_title=task.task.title,
        summary=task.task.summary,
        title=words.title,
        where=words.where,
        briefing=words.text,
        orders=words.orders[side],
        wingmen=wingmen,
        two_seater=lines.flight(side).two_seater,
        enemy=in_words(enemies),
        skills=tuple(skills),
        rival=rival,
        lines=lines,
        rolls=(*rolls, *skill_rolls),
    )


def _skill(total: int) -> Skill:
    if total >= _EXPERT_FROM:
        return "expert"
    return "seasoned" if total >= _SEASONED_FROM else "raw"
