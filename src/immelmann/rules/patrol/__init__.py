"""Dawn Patrol, with the Indy Squadron's house rules. docs/patrol.md numbers its rules."""

from immelmann.core.system import RuleSystem
from immelmann.rules.patrol import assembly, printed_cards, variants
from immelmann.rules.patrol.forms import FORMS
from immelmann.rules.patrol.parts import Transition
from immelmann.rules.patrol.quick_fight import PatrolQuickFight
from immelmann.rules.patrol.report import Reporter
from immelmann.rules.patrol.scenario import PatrolScenario, ScenarioCheck
from immelmann.rules.patrol.sorties import PatrolSorties
from immelmann.rules.patrol.variants.house_rules import DESCRIPTION
from immelmann.rules.patrol.variants.table_scorer import IndyTableScorer
from immelmann.rules.patrol.views import Viewer

SYSTEM = RuleSystem(
    name="patrol",
    title="Dawn Patrol",
    package=__name__,
    revision=2,
    forms=FORMS,
    scenario_type=PatrolScenario,
    check=ScenarioCheck(),
    base_parts=lambda charts: variants.keep_places(assembly.base_parts(charts)),
    configure=assembly.configure,
    viewer=Viewer,
    reporter=Reporter(),
    transition=Transition,
    variant_list=variants.VARIANTS,
    house_rules=DESCRIPTION,
    quick_fight=PatrolQuickFight(),
    sorties=PatrolSorties(),
    career_variants=("experience",),
    club_variants=("indy", "experience"),
    table_scorer=IndyTableScorer(),
    tactics="immelmann.bots.games.patrol.tactics:PatrolTactics",
    card_reader=printed_cards,
    note=(
        "Mike Carr's game of squares, tailing cards and pilots' fates, with the Indy Squadron's house rules. "
        "The hit cells, the criticals and all but three aircraft cards are our stand-ins."
    ),
)
