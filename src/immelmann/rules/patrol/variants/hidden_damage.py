"""H5: each player keeps his sheet to himself until the game ends."""

from dataclasses import replace

from immelmann.core.charts import Charts
from immelmann.core.variants import Variant
from immelmann.rules.patrol import fire, shooting
from immelmann.rules.patrol.parts import Parts
from immelmann.rules.patrol.state import Plane

ABOUT = Variant(
    "hidden-damage",
    "Hidden damage",
    "Only the victim sees where hits land. Wounds, jams and ammunition are secret too.",
    "The Indy Squadron",
)


class FireWithSecrets(fire.Fire):
    """Asks every crew that could have a choice, so that being asked gives nothing away."""

    def must_ask(self, plane: Plane, choices: list[list[shooting.Action]]) -> bool:
        # For all that the others know, one that has ever fired may have a jam or a used drum.
        may_have_work = plane.has_fired and not plane.out_of_control
        return may_have_work or any(choices) or super().must_ask(plane, choices)


def apply(parts: Parts, charts: Charts) -> Parts:
    return replace(parts.wrap_phase("fire", FireWithSecrets), secret_sheets=True)
