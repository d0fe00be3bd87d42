"""Under house rules in Richthofen's War, the bots' tables and the danger still equal the previews."""

import pytest

import immelmann
from immelmann.bots.games.richthofen.table_grid import TableMoveGrid
from immelmann.bots.tactics import tactics_for
from tests.bots.test_danger import check_positions
from tests.bots.test_richthofen_tables import SLOW, best, check_grid, check_listing, position
from tests.rules.richthofen.test_legal import cases
from tests.rules.richthofen.variants.club import RULES, club
from tests.rules.richthofen.variants.dealing import hold_fire, played
from tests.sky import allied, fight, german, play_out

HOUSE_RULES = {
    "everything": club(
        *RULES,
        ({"speed": 5, "height": {"below": 0}}, {"extra_hits": 3}),
        ({"hits": {"at_least": 2}, "angle": "side"}, {"extra_hits": -1}),
        ({"target_hits": 0, "target_kills": {"at_least": 5}}, {"modifier": 3}),
        ({"hits": {"at_least": 2}, "turn": "right"}, {"turn_cost": 2}),
    ),
    "not too close": club(({"range": {"below": 3}}, {"forbid": True}), ({"range": 5}, {"modifier": 4})),
    "long guns": club(({"speed": {"at_most": 4}}, {"modifier": 2}), range=10, height_limit=400),
}
VARIANTS = ["", "basic", "deflection maneuver-cards", "advanced", "five-second shadowing deflection"]
CASES = cases([("everything", ""), ("everything", "advanced"), ("long guns", "")], HOUSE_RULES, VARIANTS)


@pytest.mark.parametrize(("name", "variants"), CASES)
def test_the_hits_that_bots_and_listings_expect_equal_the_previews(name, variants):
    games = [position(seed, [*variants.split(), HOUSE_RULES[name]]) for seed in range(3)]
    assert sum(map(check_grid, games)) and sum(map(check_listing, games))


def test_and_in_a_move_that_opens_with_a_card():
    assert check_grid(played("loop", False, variants=[HOUSE_RULES["everything"]]), "a")


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_house_rules_are_read_from_tables(name):
    assert isinstance(tactics_for(position(0, [HOUSE_RULES[name]]), ["g"], "g", "").grid, TableMoveGrid)


@pytest.mark.parametrize(("name", "variants"), cases([("everything", "")], HOUSE_RULES, VARIANTS))
def test_the_danger_equals_brute_force(name, variants):
    check_positions("richthofen", (*variants.split(), HOUSE_RULES[name]), count=4, hexes_each=2, quick=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", HOUSE_RULES)
@pytest.mark.parametrize("variants", VARIANTS)
def test_and_at_full_speed(name, variants):
    check_positions("richthofen", (*variants.split(), HOUSE_RULES[name]), count=6, hexes_each=3, quick=False)


@pytest.mark.parametrize(
    "rule",
    [
        ({"range": {"below": 3}}, {"forbid": True}),
        ({"speed": {"at_least": 4}}, {"forbid": True}),
        ({"speed": 4, "hits": 2}, {"modifier": 3}),
    ],
    ids=str,
)
def test_the_reply_that_bots_fear_is_that_of_the_real_enemy(rule):
    """The German has no move but one hex ahead, and the damaged enemy is behind it."""
    crawling = {"speed": 1, "min_speed": 1, "max_speed": 1, "schedule": "A", "max_climb": 0, "max_dive": 0}
    enemy = allied(at=(21, 26), facing="N", hits=2, **SLOW)
    game = fight(german(at=(21, 21), **crawling), enemy, variants=[club(rule)])
    grid = tactics_for(game, ["g"], "g", "").grid
    (feared,) = grid.reply("a")[(grid.column == 21) & (grid.row == 20), grid.altitude == 2000]
    game.play("g", "F1")
    hold_fire(game)
    orders = (each.order(n) for each in game.moves("a") if not each.risk for n in each.hits.nonzero()[0])
    assert feared == pytest.approx(max(best(game.preview("a", order)["shots"]) for order in orders))


MISSIONS = ["arras-photographs", "balloon-buster", "cambrai-strafe", "dh4-raid"]


@pytest.mark.parametrize(("scenario", "level"), cases([], MISSIONS, ["novice", "veteran", "ace"]))
def test_every_bot_plays_every_mission_to_its_end(scenario, level):
    assert play_out(immelmann.new_game(scenario, [HOUSE_RULES["everything"]], seed=1), level).outcome
