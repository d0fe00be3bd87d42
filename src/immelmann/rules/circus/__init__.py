"""Flying Circus, with David Bolton's simultaneous movement. docs/circus.md numbers its rules."""

from immelmann.core.system import RuleSystem
from immelmann.rules.circus.forms import FORMS
from immelmann.rules.circus.referee import Referee
from immelmann.rules.circus.scenario import CircusScenario, resolve
from immelmann.rules.circus.state import State
from immelmann.rules.circus.variants import VARIANTS

SYSTEM = RuleSystem(
    name="circus",
    title="Flying Circus",
    package=__name__,
    forms=FORMS,
    variants={about.name: about for about, _ in VARIANTS},
    scenario_type=CircusScenario,
    state_type=State,
    turn_rule="C2",
    resolve=resolve,
    referee=Referee,
    note=(
        "David Bolton's simultaneous variant: everyone plots in secret, and all move at once. We do not have "
        "the boxed game's charts, so the ratings, the turning costs and the hit table are our stand-ins."
    ),
)
