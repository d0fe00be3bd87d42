"""Each suggestion is true of its move, by the referee's previews, and so are the marks on the lit hexes."""

import pytest

import immelmann
from immelmann.bots import hints
from immelmann.bots.advice import difference_in_words, in_words
from immelmann.bots.danger import Danger
from immelmann.bots.tactics import tactics_from_view
from immelmann.core import hexes, squares
from immelmann.hosting import suggestions as module
from immelmann.hosting.move_options import MoveOptions
from immelmann.hosting.suggestions import suggestions
from tests.rules.circus import sorties
from tests.rules.patrol import patrols
from tests.rules.patrol.house_rules import formed
from tests.sky import allied, fight, german


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    for limit in ("SECONDS_TO_SEARCH", "SECONDS_TO_WEIGH", "SECONDS_IN_ALL"):
        monkeypatch.setattr(module, limit, 600)


def ideas(game, aircraft="g", guess=None):
    return {each["idea"]: each for each in suggestions(MoveOptions(game, aircraft, guess))}


def hits(preview):
    return sum(shot["expected"] * shot.get("sighting", 1) for shot in preview["shots"])


def check_all_are_true(game, aircraft):
    options, view = MoveOptions(game, aircraft, "straight"), game.view(aircraft)
    own, grid = view["aircraft"][aircraft], hexes if view["board"]["grid"] == "hex" else squares
    found = ideas(game, aircraft, "straight")
    assert len({each["preview"]["order"] for each in found.values()}) == len(found) >= 1
    for idea, each in found.items():
        order = each["preview"]["order"]
        preview, danger = options.preview(order), options.danger_of_order(order)
        assert each["preview"] == preview and each["danger"]["hits"] == danger["hits"]
        assert preview["status"] == own["status"] and not preview.get("risk")
        if idea in ("attack", "tail"):
            assert preview["shots"]
        if idea == "safe":
            assert danger["hits"] == 0 and not preview["exposed_to"]
        if idea in ("height", "climb"):
            assert preview["altitude"] > own["altitude"] or preview["steps"] > own["steps"]
        if idea == "sector":
            (sector,) = view["missions"]
            assert grid.distance(sector["at"], preview["at"]) <= sector["radius"]
            assert sector["lowest"] <= preview["altitude"] <= sector["highest"]
    return set(found)


@pytest.mark.parametrize("name", ["spad-v-fokker", "camel-v-albatros", "se5a-v-albatros"])
@pytest.mark.parametrize("moves", [4, pytest.param(30, marks=pytest.mark.slow)])
def test_every_suggestion_in_a_duel_is_borne_out_by_its_preview(name, moves):
    game, pilot, offered = immelmann.new_game(name, seed=2), immelmann.bot("novice", seed=1), []
    while game.waiting and len(offered) < moves:
        aircraft, kind = next(iter(game.waiting.items()))
        if kind in ("move", "plot"):
            offered.append(check_all_are_true(game, aircraft))
        game.play(aircraft, pilot.choose(game.view(aircraft), aircraft))
    assert {"attack", "safe", "height"} <= set().union(*offered)


def test_the_attack_is_the_best_shot_of_any_legal_order():
    game = fight(german(speed=4, max_speed=4, max_dive=100), allied(at=(21, 22), altitude=2100, facing="N"))
    previews = (game.preview("g", order) for order in game.legal("g"))
    assert hits(ideas(game)["attack"]["preview"]) == max(hits(each) for each in previews if not each["risk"])


def test_out_of_range_and_at_the_ceiling_there_is_no_attack_no_safety_to_seek_and_no_climb():
    found = ideas(fight(german(at=(40, 30), ceiling=2000), allied()))
    assert set(found) == {"close"}
    assert hexes.distance(found["close"]["preview"]["at"], (3, 3)) < hexes.distance((40, 30), (3, 3))


def test_the_tail_is_a_place_from_which_the_rules_let_him_tail():
    game = patrols.patrol(patrols.allied(at=(0, -8), facing="S"), patrols.german(at=(0, 3), speed=90))
    game.play("a", "F6")
    game.play("g", ideas(game)["tail"]["preview"]["order"])
    while "fire" in game.waiting.values():
        firer = next(iter(game.waiting))
        game.play(firer, next(iter(game.legal(firer))))
    assert "tail a" in game.legal("g")


def test_the_mission_is_flown_where_a_move_serves_it():
    strafer = allied(at=(5, 20), facing="SE", altitude=350)
    game = fight(
        strafer, german(at=(40, 30)), missions=[{"kind": "strafing", "side": "allied"}], first="allied"
    )
    game.play("a", ideas(game, "a")["mission"]["preview"]["order"])
    assert "strafe" in game.legal("a")


def test_a_secret_changes_no_suggestion():
    found = []
    for plot in ("10D", "RS 3 DV 7D"):
        game = sorties.sortie(sorties.german(), sorties.allied(at=(21, 6)))
        game.play("a", plot)
        found.append(ideas(game, guess="straight"))
    assert found[0] == found[1] and "attack" in found[0]


def test_a_wingman_is_shown_just_the_squares_that_keep_formation():
    game = formed()
    for aircraft, order in [("lead", "straight"), ("lead", "F3")]:
        game.play(aircraft, order)
    options = MoveOptions(game, "wing")
    reach = options.reach(60, 5000)
    breaks = [options.facings(60, 5000, *each["at"])[0]["breaks_formation"] for each in reach]
    assert [not each.get("keeps_formation") for each in reach] == breaks and len(set(breaks)) == 2
    assert not ideas(game, "wing")["wingman"]["preview"]["breaks_formation"]


@pytest.mark.parametrize(("row", "chance"), [(14, 1), (13, 4 / 6)])
def test_a_shot_beyond_four_hexes_at_an_unsighted_enemy_counts_the_die_to_sight_him(row, chance):
    game = sorties.sortie(sorties.german(), sorties.allied(at=(21, row)))
    options = MoveOptions(game, "g", "still")
    (shot,) = options.preview("10A")["shots"]
    (lit,) = (each for each in options.reach(10, 0) if each["at"] == [21, 18])
    assert shot.get("sighting", 1) == chance and lit["hits"] == pytest.approx(chance * shot["expected"])


@pytest.mark.parametrize(
    ("enemy", "order", "words"),
    [
        ((3, 3), "climb 100 F7", "climb and stay out of his reach"),
        ((3, 3), "F3 R F4", "turn right and stay out of his reach"),
        ((21, 18), "F8", "attack A from behind"),
        ((25, 20), "F8", "close in"),
    ],
)
def test_a_move_is_said_in_a_pilots_words(enemy, order, words):
    game = fight(german(), allied(at=enemy, facing="N"))
    assert in_words(tactics_from_view(game.view("g"), "g", "1"), game.preview("g", order)) == words


def test_a_hint_to_fire_names_the_target():
    game = fight(german(), allied(at=(21, 19), facing="N"))
    game.play("g", "F8")
    assert hints.hint(game.view("g"), "g", "1")["advice"] == "fire at A"


def test_under_a_higher_enemy_the_first_idea_climbs_to_his_level():
    game = sorties.sortie(sorties.german(), sorties.allied(at=(21, 10), altitude=6000, guns="none"))
    for _ in range(sorties.RATINGS["climb_steps"]):
        first = next(iter(ideas(game, "g", "straight").values()))
        assert first["preview"]["pitch"] == 1
        sorties.turn(game, g=first["preview"]["order"])
        sorties.hold_fire(game)
    assert game.view()["aircraft"]["g"]["altitude"] == 6000


def test_a_glider_that_cannot_get_clear_is_shown_the_move_that_takes_the_fewest_hits():
    hunter = patrols.allied(at=(0, 2), speed=110)
    game = patrols.edit(patrols.patrol(patrols.german(), hunter), "g", status="gliding")
    options = MoveOptions(game, "g")
    (found,) = ideas(game).values()
    by_square = options.danger_by_hex(found["preview"]["speed"], found["preview"]["altitude"])["hexes"]
    assert found["name"] == "Least danger"
    assert found["danger"]["hits"] == pytest.approx(min(each["hits"] for each in by_square)) != 0


def test_a_search_that_is_late_weighs_fewer_heights_and_then_begins_no_more_ideas(monkeypatch):
    game, weighed, of_results = fight(german(), allied(at=(21, 18))), [], Danger.of_results
    monkeypatch.setattr(Danger, "of_results", lambda *given: weighed.append(1) or of_results(*given))

    def search():
        weighed.clear()
        options = MoveOptions(game, "g")
        return [each["idea"] for each in suggestions(options)], len(weighed), options.out_of_time

    whole, heights, is_cut_short = search()
    assert len(whole) > 1 and not is_cut_short
    monkeypatch.setattr(module, "SECONDS_TO_WEIGH", 0)
    hurried, fewer, is_cut_short = search()
    assert hurried[0] == "attack" and fewer < heights and is_cut_short
    monkeypatch.setattr(module, "SECONDS_IN_ALL", 0)
    assert search() == (["attack"], 1, True)


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("speed 9 F9", "end faster and in another place"),
        ("F7 R", "end in another place and heading NE"),
        ("F4 F4", "with the order speed 8 F8"),
    ],
)
def test_a_move_is_told_from_one_that_has_the_same_words(order, words):
    game = fight(german(), allied(at=(3, 3)))
    assert difference_in_words(game.preview("g", "F8"), game.preview("g", order)) == words
