"""Dawn Patrol, with the Indy Squadron's house rules. docs/patrol.md numbers its rules."""

from immelmann.core.system import RuleSystem
from immelmann.rules.patrol.forms import FORMS
from immelmann.rules.patrol.referee import Referee
from immelmann.rules.patrol.scenario import PatrolScenario, resolve
from immelmann.rules.patrol.state import State
from immelmann.rules.patrol.variants import ABOUT

SYSTEM = RuleSystem(
    name="patrol",
    title="Dawn Patrol",
    package=__name__,
    forms=FORMS,
    variants=ABOUT,
    scenario_type=PatrolScenario,
    state_type=State,
    turn_rule="P2",
    resolve=resolve,
    referee=Referee,
    note=(
        "Mike Carr's game of squares, tailing cards and pilots' fates, with the Indy Squadron's house rules. "
        "The hit cells, the criticals and all but three aircraft cards are our stand-ins."
    ),
    late_actions=("award",),
)
