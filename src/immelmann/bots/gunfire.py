"""Whether a burst is worth its ammunition, its jam, and the attack that it may cost."""

from immelmann.bots.chances import Stakes
from immelmann.bots.cockpit import Cockpit
from immelmann.core.data import Json

_AN_ATTACK = 2.5  # hits
_ALIGHT = 10
_CLEARED = 0.3  # what a jam costs where guns can be cleared, and jam one at a time


def worth(cockpit: Cockpit, stakes: Stakes, guns: float, preview: Json) -> float:
    """`guns` is what losing them all would cost."""
    config, state, total = cockpit.config, cockpit.state, 0.01 * len(preview.get("deeds", ()))
    patrol = cockpit.theatre.rules == "patrol"
    for shot in preview["shots"]:
        if not state.planes[shot["target"]].aloft:
            # A balloon
            total += shot["expected"] + _ALIGHT * shot["critical"] - shot["jam"] * guns
            continue
        total += stakes.shot(shot["target"], shot["odds"])
        total -= shot.get("jam", 0) * guns * (_CLEARED if patrol else 1)
        if not patrol:
            bursts = cockpit.own.ammo[shot["gun"]] / cockpit.theatre.pace
            total -= guns * 0.3 / max(bursts, 1) ** 2
        defending = cockpit.theatre.rules == "richthofen" and cockpit.own.side != config.moving_side(state)
        if defending and shot["gun"] == "front" and state.segment + 1 < 2 * config.turns:
            attack = float(stakes.hits(shot["target"], _AN_ATTACK))
            total -= attack if "basic" in cockpit.theatre.variants else min(attack, guns / 3) * 0.7
    # A man with no shot worth taking clears his gun, or changes its drum.
    return total + 0.3 * sum(deed["verb"] == "unjam" for deed in preview.get("deeds", ()))


def choose(cockpit: Cockpit, stakes: Stakes, guns: float) -> str:
    return max(cockpit.orders(), key=lambda order: worth(cockpit, stakes, guns, cockpit.preview(order)))
