"""A game from a real table is scored as the referee would score it."""

from collections import Counter

import msgspec
import pytest

import immelmann
from immelmann import InputError
from immelmann.club.table_games import TableGame, TableReferee
from immelmann.game.report import full_report
from tests.club.clubs import form, hits


def crew(aircraft, nation, way="flying", turn=None, sections=(), **more):
    fate = {"fate": "dead"} if way in ("down", "glided", "crashed", "other") else {}
    ending = {"way": way, "turn": turn, "sections": sections}
    return {"aircraft": aircraft, "nation": nation, "type": "Camel", "ending": ending} | fate | more


def scored(written, seed="1", rule="most-hits"):
    game = msgspec.convert(written, TableGame)
    return TableReferee(game, {}, {each.aircraft: each.aircraft for each in game.crews}).result(seed, rule)


def three_on_one(victim, *scoring, **more):
    return form([*(crew(each, "british") for each in "abc"), victim], scoring, **more)


def points_less_survival(result):
    return [each.points - 15 for each in result.crews[:3]]


def test_two_share_a_kill_whatever_their_hits_and_a_third_has_an_assist():
    victim = crew("g", "german", "down", 3, ["left"])
    shots = hits(3, "a", "g", 5, "left"), hits(3, "b", "g", 1, "left"), hits(3, "c", "g", 2, "tail")
    result = scored(three_on_one(victim, *shots))
    assert points_less_survival(result) == [25, 17, 10]
    assert [each.line.kills for each in result.crews] == [("g",), (), (), ()]


def test_a_glider_goes_to_whoever_stopped_its_engine():
    victim = crew("g", "german", "glided", 1, ["engine"], fate="home")
    shots = hits(1, "a", "g", 1, "engine"), hits(1, "b", "g", 1, "left"), hits(2, "c", "g", 3, "engine")
    result = scored(three_on_one(victim, *shots))
    assert points_less_survival(result) == [32, 8, 6]
    assert result.crews[3].points == 10


def test_an_escape_is_forced_only_by_hits_before_it_is_declared():
    shots = hits(1, "a", "g", 1, "tail"), hits(1, "b", "g", 1, "tail"), hits(3, "c", "g", 1, "tail")
    result = scored(three_on_one(crew("g", "german", "left", 2), *shots))
    assert points_less_survival(result) == [12, 12, 2]
    assert result.crews[3].points == 15


def test_a_hit_on_the_pilot_scores_nothing_but_shares_the_kill():
    victim = crew("g", "german", "down", 1, ["pilot"])
    shots = hits(1, "a", "g", 1, "centre"), hits(1, "a", "g", 1, "pilot"), hits(1, "b", "g", 4, "centre")
    assert points_less_survival(scored(three_on_one(victim, *shots))) == [32, 14, 0]


def test_a_tie_for_a_kill_goes_by_lot_unless_the_table_has_settled_it():
    victim = crew("g", "german", "down", 1, ["left"])
    shots = hits(1, "a", "g", 6, "left"), hits(1, "b", "g", 6, "left"), hits(1, "c", "g", 1, "tail")

    def killers(rule="most-hits", **more):
        written = three_on_one(victim | more, *shots)
        return {scored(written, str(seed), rule).losses[0].killer for seed in range(20)}

    assert (killers(), killers("lots"), killers(credited_to="b")) == ({"a", "b"}, {"a", "b", "c"}, {"b"})


@pytest.mark.parametrize("rules", ["richthofen", "circus"])
def test_the_hex_games_score_boxes_losses_and_other_points(rules):
    crews = [crew("a", "british"), crew("b", "british", "left"), crew("g", "german", "down")]
    shots = hits(1, "b", "g", 5), hits(2, "a", "g", 2), hits(2, "g", "a", 3)
    result = scored(
        form(crews, shots, rules, other_points=[{"to": "german", "points": 2, "reason": "Sector"}])
    )
    assert result.verdict == "The Allies win, by 17 points to 10."
    assert [each.points for each in result.crews] == [8.5, 8.5, 10]
    assert result.losses[0].killer == "a"


@pytest.mark.parametrize(
    ("victim", "shots", "cause"),
    [
        (crew("g", "german"), [hits(1, "a", "b", 1, "tail")], "on the same side"),
        (crew("g", "german"), [hits(1, "a", "x", 1, "tail")], "unknown aircraft 'x'"),
        (crew("g", "german"), [hits(1, "a", "g", 1, "rudder")], "unknown section"),
        (crew("g", "german", "down", 2, ["left"]), [hits(1, "a", "g", 1, "left")], "no hit on the left wing"),
        (crew("g", "german", "down", 2), [], "give the fatal section"),
        (crew("g", "german", "left"), [], "give the turn"),
        (crew("g", "german", "other", fate="flying"), [], "say whether he got home"),
        (crew("g", "german", fate="dead"), [], "did not go down"),
        (crew("g", "german", "other", credited_to="a"), [], "did not hit it"),
        (crew("g", "british"), [], "each side needs"),
        (crew("a", "german"), [], "used twice"),
        (
            crew("g", "german", "down", 1, ["left"]),
            [hits(1, "a", "g", 1, "left"), hits(2, "g", "a", 1, "left")],
            "shot down in turn 1, but has hits in turn 2",
        ),
    ],
)
def test_a_form_that_cannot_be_true_says_why(victim, shots, cause):
    with pytest.raises(InputError, match=cause):
        scored(three_on_one(victim, *shots))


def written_down(game):
    """Return the form that someone at the table would fill in, from what the log says happened."""
    view = game.view(*game.setup.sides)
    shots, firer = [], None
    for event in view["log"]:
        turn, aircraft, data = event["turn"], event["aircraft"], event["data"]
        if event["kind"] == "shot":
            firer = aircraft
        elif event["kind"] == "location":
            shots += [
                hits(turn, firer, aircraft, number, place) for place, number in data["sections"].items()
            ]
        elif event["kind"] == "crew" and data["man"] == "pilot" and data["hit"]:
            shots.append(hits(turn, firer, aircraft, 1, "pilot"))
    crews = []
    for aircraft, seen in view["aircraft"].items():
        ending = ending_of(seen, [event for event in view["log"] if event["aircraft"] == aircraft])
        nation = "german" if seen["side"] == "german" else "british"
        crews.append(crew(aircraft, nation, *ending, fate=game.report()[aircraft]["fate"]))
    sector = [each for each in view["score_sheet"] if each["reason"] == "Held the sector"]
    others = [{"to": each["side"], "points": each["points"], "reason": "Sector"} for each in sector]
    return form(crews, shots, margin=view["margin"], other_points=others)


def ending_of(seen, events):
    def of_kind(kind):
        return [event for event in events if event["kind"] == kind]

    def criticals(turn, *effects):
        found = (each["data"] for each in of_kind("critical") if each["turn"] == turn)
        return [each["section"] for each in found if each["effect"] in effects]

    if seen["status"] == "left":
        since = seen["sheet"]["escaping_since"]
        declared = any(each["turn"] == since for each in of_kind("escape") if "tries" in each["text"])
        wounded = any(
            e["turn"] == since and e["data"]["result"] == "gravely wounded" for e in of_kind("wound")
        )
        return "left-wounded" if wounded and not declared else "left", since
    if seen["status"] != "down":
        return ("flying",)
    (down,) = of_kind("down")
    if "shot down" in down["text"]:
        fatal = [each["data"]["section"] for each in of_kind("destroyed")]
        fatal += criticals(down["turn"], "explodes", "fire") + ["pilot"] * (seen["sheet"]["pilot"] == "dead")
        return "down", down["turn"], fatal
    if "glides" not in down["text"] and (fatal := criticals(down["turn"] - 1, "out of control")):
        return "crashed", down["turn"] - 1, fatal
    for glide in of_kind("glide"):
        turn = glide["turn"]
        return "glided", turn, criticals(turn, "stops", "tank holed") or criticals(turn, "power")
    return ("other",)


def low_melee(seed):
    """Play three a side near the ground, one of whom goes home when hurt, so that all endings occur."""
    scenario = immelmann.random_scenario("patrol", "1917-09", seed, 3, 3)
    aircraft = [each | {"altitude": 1200, "hits": 4} for each in scenario["aircraft"]]
    missions = [each | {"lowest": 50, "highest": 2000} for each in scenario["missions"]]
    game = immelmann.new_game(scenario | {"aircraft": aircraft, "missions": missions}, ["indy"], seed=seed)
    careful, *others = game.setup.sides
    bots = dict.fromkeys(others, immelmann.bot("veteran", seed)) | {
        careful: immelmann.bot("careful-veteran", seed)
    }
    while game.waiting:
        aircraft = next(iter(game.waiting))
        game.play(aircraft, bots[aircraft].choose(game.view(aircraft), aircraft))
    return game


@pytest.mark.parametrize("games", [6, pytest.param(120, marks=pytest.mark.slow)])
def test_the_same_fight_refereed_and_entered_by_hand_has_the_same_score(games):
    ways = Counter()
    for seed in range(games):
        game = low_melee(seed)
        written = written_down(game)
        entered = scored(written, game.record.seed)
        assert {each.aircraft: each.points for each in entered.crews} == game.view()["pilot_points"]
        assert entered.verdict == game.outcome.reason
        refereed = full_report(game.setup, game.record)
        assert {e.aircraft: set(e.line.kills) for e in entered.crews} == {
            aircraft: set(line.kills) for aircraft, line in refereed.items()
        }
        ways.update(each["ending"]["way"] for each in written["crews"])
    assert ways.keys() >= ({"down", "glided", "left"} if games < 100 else {"crashed", "left-wounded"}), ways
