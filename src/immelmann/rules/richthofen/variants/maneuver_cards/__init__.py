"""M1-M6: Michael Turner's "Unexpected Maneuvers"."""

from dataclasses import replace

from immelmann.core.charts import Charts
from immelmann.core.variants import Variant
from immelmann.rules.richthofen.parts import Parts
from immelmann.rules.richthofen.variants.maneuver_cards.deck import PURSUITS, Deck, Hands
from immelmann.rules.richthofen.variants.maneuver_cards.flying import CardFlight, OvershootFlight
from immelmann.rules.richthofen.variants.maneuver_cards.phases import CardPlay, Evasion, NoteAttacks
from immelmann.rules.richthofen.variants.maneuver_cards.pursuit import PursuitMovement, forbidden_attack

ABOUT = Variant(
    "maneuver-cards",
    "Maneuver cards",
    "When attacked, play a card to loop, roll or spin away. An attacker who lacks it overshoots.",
    "By Michael Turner",
    clashes={"basic": "the hands depend on turning schedules and aces, which the Basic Game lacks"},
    charts=("maneuvers",),
    slots=(PURSUITS,),
)


def apply(parts: Parts, charts: Charts) -> Parts:
    deck = Deck(charts["maneuvers"])
    phases = parts.wrap_phase("move", PursuitMovement, deck=deck).phases
    return replace(
        parts,
        phases=(Evasion(deck), CardPlay(deck), *phases, NoteAttacks()),
        attack_restrictions=(*parts.attack_restrictions, forbidden_attack),
        view_extensions=(*parts.view_extensions, Hands(deck)),
        tabulable=(*parts.tabulable, CardFlight, OvershootFlight),
    )
