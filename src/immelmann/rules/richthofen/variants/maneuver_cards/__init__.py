"""M1-M6: Michael Turner's "Unexpected Maneuvers"."""

from dataclasses import replace

from immelmann.core.charts import Charts
from immelmann.core.variants import Variant
from immelmann.rules.richthofen.movement import Movement
from immelmann.rules.richthofen.parts import Parts
from immelmann.rules.richthofen.variants.maneuver_cards.deck import Deck, Hands
from immelmann.rules.richthofen.variants.maneuver_cards.phases import CardPlay, Evasion, NoteAttacks
from immelmann.rules.richthofen.variants.maneuver_cards.pursuit import PursuitMovement, barred

ABOUT = Variant(
    "maneuver-cards",
    "Maneuver cards",
    "When attacked, play a card to loop, roll or spin away. An attacker who lacks it overshoots.",
    "By Michael Turner",
    clashes={"basic": "the hands depend on turning schedules and aces, which the Basic Game lacks"},
    charts=("maneuvers",),
)


def apply(parts: Parts, charts: Charts) -> Parts:
    deck = Deck(charts["maneuvers"])
    phases = [PursuitMovement(deck) if isinstance(phase, Movement) else phase for phase in parts.phases]
    return replace(
        parts,
        phases=(Evasion(deck), CardPlay(deck), *phases, NoteAttacks()),
        attack_restrictions=(*parts.attack_restrictions, barred),
        view_extensions=(*parts.view_extensions, Hands(deck)),
    )
