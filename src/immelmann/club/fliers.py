"""This module says who flies an aircraft in a club's game, whether on the screen or on a table."""

from collections.abc import Container, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from immelmann.careers.pilots import Nation, Pilot, side_of
from immelmann.club import members, roster
from immelmann.club.members import Member
from immelmann.club.rows import Database, Text, clean_text
from immelmann.core.errors import InputError, quote
from immelmann.core.scenario import LONGEST_NAME, SIDE_NAMES, Side
from immelmann.hosting.errors import NotAllowed

THE_COMPUTER = "The computer"
F = TypeVar("F", bound="Flier")


class Flier(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An `aircraft` is flown by a `member`, or by a `guest` of that name, or else by the computer.

    A member takes a `pilot` of his roster, or a `new_pilot` of that name, who joins it once he flies.
    The aircraft's `nation` gives its side, and is a new pilot's.
    """

    aircraft: Text
    nation: Nation
    member: str | None = None
    guest: Text = ""
    pilot: str | None = None
    new_pilot: Text = ""

    @property
    def side(self) -> Side:
        return side_of(self.nation)


def check_may_act(member: Member, fliers: Sequence[Flier]) -> None:
    if not member.secretary and all(each.member != member.id for each in fliers):
        raise NotAllowed("not_yours", "only a secretary, or a member who flies in this game, may do that")


def player_name(db: Database, flier: Flier) -> str:
    if flier.member is not None:
        return members.find(db, flier.member).name
    return clean_text(flier.guest, "a guest's name", LONGEST_NAME) or THE_COMPUTER


def called(pilot: Pilot | None, player: str, aircraft: str) -> str:
    """Return what a report calls a crew: its pilot, or else its player, or for the computer its aircraft."""
    if pilot:
        return pilot.rank_and_name
    return aircraft if player == THE_COMPUTER else player


def pilots_of(db: Database, fliers: Sequence[Flier], flown: Container[object] = ()) -> dict[str, Pilot]:
    """Check who flies, and return the pilot of each aircraft that has one. A new pilot is not yet stored.

    Each `(member, pilot, side)` in `flown` was right when the game was played, and is not checked again.
    """
    pilots: dict[str, Pilot] = {}
    for flier in fliers:
        player = player_name(db, flier)
        if flier.member is None:
            if flier.pilot or flier.new_pilot:
                raise InputError(f"{player} is no member, so he has no pilot on the roster")
        elif any(other.member == flier.member and other.side != flier.side for other in fliers):
            raise InputError(f"{player} cannot fly for both sides")
        elif flier.pilot and (flier.member, flier.pilot, flier.side) in flown:
            pilots[flier.aircraft] = roster.find(db, flier.pilot).pilot
        elif flier.pilot is not None:
            pilots[flier.aircraft] = _own_pilot(db, flier.pilot, flier, player)
        elif flier.new_pilot:
            if namesake := roster.named(db, flier.member, flier.new_pilot):
                raise InputError(f"{player} has a pilot called {quote(namesake.pilot.name)} already")
            pilots[flier.aircraft] = roster.recruit(db, flier.member, flier.nation, flier.new_pilot)
    ids = [pilot.id for pilot in pilots.values()]
    for pilot in pilots.values():
        if ids.count(pilot.id) > 1:
            raise InputError(f"{pilot.name} cannot fly two aircraft at once")
    return pilots


def enlist(db: Database, fliers: Sequence[F], pilots: Mapping[str, Pilot]) -> tuple[F, ...]:
    """Put the new pilots that `pilots_of` gave on the roster, and return the fliers with their ids."""
    enlisted = []
    for flier in fliers:
        if flier.member and flier.aircraft in pilots and flier.pilot is None:
            flier = replace(
                flier, pilot=roster.add(db, flier.member, pilots[flier.aircraft]).id, new_pilot=""
            )
        enlisted.append(flier)
    return tuple(enlisted)


def _own_pilot(db: Database, pilot_id: str, flier: Flier, player: str) -> Pilot:
    line = roster.find(db, pilot_id)
    if line.member != flier.member:
        raise InputError(f"{line.pilot.name} is {line.member_name}'s pilot, and not {player}'s")
    if line.pilot.side != flier.side:
        raise InputError(f"{line.pilot.name} does not fly for the {SIDE_NAMES[flier.side]}")
    return line.pilot
