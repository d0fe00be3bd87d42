"""P10, P12: the phase in which each crew chooses its fire. All of it is then rolled together."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder, quote
from immelmann.rules.patrol import shooting, targets
from immelmann.rules.patrol.fields import REAR
from immelmann.rules.patrol.gunnery import DRUM, Gunnery
from immelmann.rules.patrol.notation import find_aircraft, words_of
from immelmann.rules.patrol.parts import GameConfig, Phase, Transition
from immelmann.rules.patrol.ratings import GUNS
from immelmann.rules.patrol.shooting import Deed
from immelmann.rules.patrol.state import Plane, State

_CHORES = ("unjam", "reload")
_HELP = "Try 'fire camel', 'fire camel short rear spad', 'rake camel', 'unjam', 'reload' or 'hold'"


class _Asked(NamedTuple):
    verb: str  # fire, rake, rear, unjam or reload
    thing: str | None  # a target or a gun
    burst: str | None = None


def _read(order: str, state: State) -> list[_Asked]:
    words, asked = words_of(order), []
    if words in (["hold"], ["hold", "fire"]):
        return []
    while words:
        verb = words.pop(0)
        if verb == "fire" and words[:1] == ["rear"]:
            verb = words.pop(0)
        if verb in _CHORES:
            names_a_gun = words and words[0] in GUNS and not _aims_rear(words, state)
            asked.append(_Asked(verb, words.pop(0) if names_a_gun else None))
        elif verb in ("fire", "rake", "rear") and words:
            target = find_aircraft(words.pop(0), state.planes)
            asked.append(_Asked(verb, target, words.pop(0) if words and words[0] in Gunnery.bursts else None))
        else:
            break
    else:
        if asked:
            return asked
    raise IllegalOrder("Orders", f"cannot read {quote(order)}. {_HELP}")


def _aims_rear(words: list[str], state: State) -> bool:
    return words[0] == "rear" and len(words) > 1 and words[1] in map(str.lower, state.planes)


class Crew:
    """What the pilot and the observer may each do with this turn's fire."""

    def __init__(self, config: GameConfig, state: State, plane: Plane) -> None:
        self._config, self._state, self._plane = config, state, plane
        self.aims = {pilot: targets.open_aims(config, state, plane, pilot) for pilot in (True, False)}
        named = (aim for aim in self.aims[True] if aim.target.id == plane.target)
        self.obliged = config.parts.naming_obliges and any(
            targets.bursts(config, plane, aim.station) for aim in named
        )

    def deeds(self, pilot: bool) -> list[Deed]:
        plane, sheet = self._plane, self._plane.sheet
        deeds = [
            Deed(aim.station.name, aim.target.id, burst, aim, not index)
            for aim in self.aims[pilot]
            for index, burst in enumerate(targets.bursts(self._config, plane, aim.station))
        ]
        stations = () if pilot and self.obliged else targets.manned(self._config, plane, pilot)
        for gun in dict.fromkeys(gun for station in stations for gun in station.guns):
            if sheet.jammed.get(gun):
                deeds.append(Deed("unjam", gun))
            if sheet.drums.get(gun) and sheet.ammo[gun] < DRUM and gun not in sheet.lost:
                deeds.append(Deed("reload", gun))
        return deeds

    def __iter__(self) -> Iterator[list[Deed]]:
        for choice in product([*self.deeds(True), *[None] * (not self.obliged)], [*self.deeds(False), None]):
            yield [deed for deed in choice if deed]

    def judge(self, order: str) -> list[Deed]:
        open_to = [*self.deeds(True), *self.deeds(False)]
        deeds = sorted(
            (self._find(each, open_to) for each in _read(order, self._state)), key=lambda d: not d.by_pilot
        )
        if len({deed.by_pilot for deed in deeds}) < len(deeds):
            raise IllegalOrder("P12", "the pilot and the observer each do one thing with a turn's fire")
        if self.obliged and not (deeds and deeds[0].by_pilot):
            raise self._obligation()
        return deeds

    def write(self, deeds: list[Deed]) -> str:
        """A burst is named only if it is not the longest, and a gun only if there is a choice."""
        words: list[str] = []
        for deed in deeds:
            rivals = [each for pilot in (True, False) for each in self.deeds(pilot) if each.verb == deed.verb]
            words += ["fire"] * (deed.verb == "rear" and not (words and deeds[0].aim))
            words += [deed.verb, *[deed.thing] * bool(deed.aim or len(rivals) > 1)]
            words += [deed.burst] * bool(deed.aim and not deed.longest)
        return " ".join(words) or "hold"

    def _obligation(self) -> IllegalOrder:
        return IllegalOrder(
            "P10", f"he named {self._config.name(str(self._plane.target))}, so he must fire at it"
        )

    def _find(self, asked: _Asked, open_to: list[Deed]) -> Deed:
        burst = asked.burst if asked.burst in self._config.parts.gunnery.bursts else None
        for deed in open_to:
            if deed.verb == asked.verb and asked.thing in (None, deed.thing) and burst in (None, deed.burst):
                return deed
        if asked.verb not in _CHORES:
            raise self._refusal(asked, self._state.planes[str(asked.thing)])
        if self.obliged and asked.thing != "rear":
            raise self._obligation()
        needs = "is jammed" if asked.verb == "unjam" else "has a used drum and a spare"
        raise IllegalOrder(
            "P12", f"no {asked.thing + ' ' if asked.thing else ''}gun that can be worked {needs}"
        )

    def _refusal(self, asked: _Asked, target: Plane) -> IllegalOrder:
        config, state, plane = self._config, self._state, self._plane
        pilot, name = asked.verb != REAR.name, config.name(target.id)
        if pilot and asked.verb not in [station.name for station in config.parts.gunnery.stations]:
            return IllegalOrder("H7", "raking is a house rule, and is not in play")
        if refusal := targets.why_not(config, state, plane, target, pilot):
            return refusal
        aim = targets.in_sights(config, state, plane, pilot)[target.id]
        if aim.station.name != asked.verb:
            return IllegalOrder("H7", f"from here the order is '{aim.station.name} {target.id}'")
        if blockers := targets.blockers(state, aim):
            return IllegalOrder("P10", f"{config.name(blockers[0].id)} is in the way")
        if aim in self.aims[pilot]:
            return IllegalOrder(
                "P12", f"no gun can fire {f'a {asked.burst}' if asked.burst else 'any'} burst"
            )
        if plane.target:
            return IllegalOrder("P10", f"he named {config.name(plane.target)}, not {name}")
        if targets.crowded(state, plane, target.id):
            return IllegalOrder("P10", f"two pilots have named {name}, and he has another shot")
        return IllegalOrder("P10", f"{name} moved before him, and he did not name it")


class Fire(Phase):
    name = "fire"
    decision = "fire"

    def open(self, transition: Transition) -> None:
        config, state = transition.config, transition.state
        for plane in state.aloft():
            crew = Crew(config, state, config.as_known(state, plane))
            choices = list(crew)
            if config.parts.secrecy.hides(state):
                # One that has ever fired may have a jam or a used drum, for all that the others know.
                asked = any(choices) or (plane.has_fired and not plane.out_of_control)
            else:
                asked = len(choices) > 1
            if asked:
                transition.update(asked=(*transition.state.asked, plane.id))
            elif choices[0]:
                transition.seal(plane.id, crew.write(choices[0]))

    def legal(
        self, config: GameConfig, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        crew = Crew(config, state, state.planes[aircraft])
        return map(crew.write, crew)

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        plane = state.planes[aircraft]
        crew = Crew(config, state, plane)
        deeds = crew.judge(order)
        volleys = ((deed, deed.aim and targets.volley(config, state, deed.aim, deed.burst)) for deed in deeds)
        return plane.position() | {
            "order": crew.write(deeds),
            "status": plane.status,
            "deeds": [
                {
                    "man": "pilot" if each.by_pilot else "observer",
                    "verb": each.verb,
                    "thing": each.thing,
                    "burst": each.burst,
                }
                for each in deeds
            ],
            "shots": [
                shot for deed, each in volleys if each for shot in each.summaries(aircraft, deed.thing)
            ],
            "exposed_to": targets.threats(config, state, plane),
        }

    def close(self, transition: Transition) -> None:
        config, state = transition.config, transition.state
        crews = {
            each: Crew(config, state, state.planes[each]) for each in state.moved if each in state.sealed
        }
        deeds = {each: _still_open(crew, state.sealed[each]) for each, crew in crews.items()}
        _turn_away_thirds(transition, crews, deeds)
        if state.asked:
            firing = any(deed.aim for each in deeds.values() for deed in each)
            transition.log("fire", "P2", "All fire is at once." if firing else "Nobody fires.", reveals=True)
        transition.update(sealed={})
        shooting.resolve(transition, deeds)


def _still_open(crew: Crew, order: str) -> list[Deed]:
    """An order lapses if a resignation has taken its target away."""
    try:
        return crew.judge(order)
    except IllegalOrder:
        return []


def _turn_away_thirds(transition: Transition, crews: dict[str, Crew], deeds: dict[str, list[Deed]]) -> None:
    """P10: pilots who named nobody choose in secret, so the limit on firers may be found passed only now."""
    firers: list[str] = []
    for aircraft in sorted(deeds, key=lambda each: transition.state.planes[each].target is None):
        for deed in (each for each in deeds[aircraft][:1] if each.aim and each.by_pilot):
            others = [
                e
                for e in crews[aircraft].deeds(True)
                if e.aim and firers.count(e.thing) < targets.MOST_ON_ONE
            ]
            if (
                firers.count(deed.thing) >= targets.MOST_ON_ONE
                and others
                and not transition.state.planes[aircraft].target
            ):
                deeds[aircraft][0] = next((each for each in others if each.burst == deed.burst), others[0])
                name, target = transition.name(aircraft), transition.name(deed.thing)
                transition.log(
                    "third",
                    "P10",
                    f"{name} would be the third on {target}, and takes his other shot.",
                    aircraft,
                )
            firers.append(deeds[aircraft][0].thing)
