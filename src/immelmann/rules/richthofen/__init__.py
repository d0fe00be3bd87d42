"""Richthofen's War. docs/richthofen.md numbers its rules."""

from immelmann.core.system import RuleSystem
from immelmann.rules.richthofen.forms import FORMS
from immelmann.rules.richthofen.referee import Referee
from immelmann.rules.richthofen.scenario import RichthofenScenario, resolve
from immelmann.rules.richthofen.state import State
from immelmann.rules.richthofen.variants import VARIANTS

SYSTEM = RuleSystem(
    name="richthofen",
    title="Richthofen's War",
    package=__name__,
    forms=FORMS,
    variants={about.name: about for about, _ in VARIANTS},
    scenario_type=RichthofenScenario,
    state_type=State,
    turn_rule="R2",
    resolve=resolve,
    referee=Referee,
    note="The sides move in turn. The damage table and most ratings are our stand-ins for the boxed game's.",
)
