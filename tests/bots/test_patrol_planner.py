"""The ace of Dawn Patrol: its what-ifs against the referee, and its plans in set positions."""

import random

import numpy as np
import pytest

from immelmann.bots import ace, debrief, hints
from immelmann.bots.games.patrol import card_solver, places, turn_end
from immelmann.bots.games.patrol.fire_tables import MoveEnds
from immelmann.bots.games.patrol.kill_odds import ANGLES
from immelmann.bots.games.patrol.mover import Mover
from immelmann.bots.games.patrol.planner import order_for
from immelmann.bots.tactics import tactics_for
from immelmann.bots.value.inputs import inputs_of
from immelmann.bots.value.learned import LearnedValue
from immelmann.bots.value.planning import learned_value
from immelmann.core.squares import FACINGS
from tests.rules.patrol.house_rules import club
from tests.rules.patrol.patrols import HAND, UNARMED, allied, arriving, edit, german, lined_up, patrol

SECTOR = {"kind": "hold-sector", "at": [20, 20], "radius": 3, "lowest": 5000, "highest": 5400}
BOX = [1, 1, 40, 40]
BY_SPEED = club(({"speed": {"above": 70}}, {"modifier": -3}))


def value_of(game):
    return learned_value(game.setup, game.state)


def counting(game):
    """Return a value whose log odds are a fifth of the lead, and which knows nothing else."""
    value = value_of(game)
    network = {name: np.zeros_like(each) for name, each in value.network.items()}
    network["whole_to_figure"][0, 0] = 1
    return LearnedValue(value.reader, network, game.state)


def plan(game, aircraft="g", value=value_of):
    return tactics_for(game, [aircraft], aircraft, "1").plan(value(game), ace.QUICK_WORK)


def mover_of(game, aircraft, *enemies):
    planes = [game.state.planes[each] for each in enemies]
    return Mover(value_of(game).reader, game.moves(aircraft), planes)


def second_to_move(facing="N", enemy=None, own=None, **more):
    """The Allied aircraft has moved to (20, 20), and the German is six squares to the south of it."""
    start = arriving(allied, "a", (20, 20), facing, **enemy or {})
    game = patrol(start, german(**{"at": (21, 26), "speed": 80} | (own or {})), **more)
    game.play("a", "F6")
    return game


def total(shots):
    return sum(shot["expected"] for shot in shots)


@pytest.mark.parametrize(
    ("facing", "variants"),
    [("N", []), ("SE", ["point-blank", "raking"]), ("W", [BY_SPEED]), ("NW", ["basic"])],
)
def test_the_fire_in_a_what_if_is_the_fire_in_the_referees_preview(facing, variants):
    game = second_to_move(facing, {"rear_gun": True}, {"wing_gun": True, "rear_gun": True}, variants=variants)
    mover, now = mover_of(game, "g", "a"), value_of(game).now
    _, ends = mover.attacks(now, 2)
    after = mover.flown(now.repeated(len(ends.row)), ends)
    previews = [game.preview("g", order_for(game.moves("g"), ends.take([n]))) for n in range(after.size)]
    assert after.of("a", "incoming") == pytest.approx([total(each["shots"]) for each in previews], abs=1e-5)
    assert after.of("g", "incoming") == pytest.approx([total(e["exposed_to"]) for e in previews], abs=1e-5)
    assert {shot["angle"] for each in previews for shot in each["shots"]} == set(ANGLES)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_best_reply_that_it_tries_is_the_best_that_there_is(seed):
    """The danger is itself compared with brute force. Unarmed, the mover cannot put him off any attack."""
    luck = random.Random(seed)
    enemy = allied(at=(luck.randint(8, 13), 3), facing=luck.choice(FACINGS), altitude=4600, speed=80)
    game = patrol(german(speed=80, **UNARMED), enemy)
    tactics, value = tactics_for(game, ["g"], "g", "1"), value_of(game)
    own, enemy = mover_of(game, "g"), Mover(value.reader, _enemys_moves(game), [game.state.planes["g"]])
    ends = places.propose(value.reader, own, value.now, 30, np.random.default_rng(seed))
    after, hits = own.flown(value.now.repeated(len(ends.row)), ends), np.zeros(len(ends.row))
    source, replies = enemy.attacks(after, 1)
    np.maximum.at(hits, source, enemy.flown(after.take(source), replies).of("g", "incoming"))
    orders = [order_for(game.moves("g"), ends.take([n])) for n in range(after.size)]
    assert hits == pytest.approx([tactics.danger.of_order(order).hits for order in orders], abs=1e-5)
    assert len(set(hits)) > 2


def _enemys_moves(game):
    config = game.setup.rules.config
    return config.phases["move"].moves(config, game.state, "a")


def test_a_what_if_is_carried_to_the_position_that_the_referee_then_reaches(monkeypatch):
    """The ends are in the sector, outside the box, and in a band of heights with other ratings."""
    game = second_to_move(
        enemy={"altitude": 6000} | UNARMED, own={"at": (24, 27)}, missions=[SECTOR], box=[1, 1, 24, 27]
    )
    value, mover, seen, valued = value_of(game), mover_of(game, "g", "a"), set(), []
    monkeypatch.setattr(value, "chances", lambda side, each: valued.append(each) or np.zeros(each.size))
    ends = places.propose(value.reader, mover, value.now, 16, np.random.default_rng(1))
    ends = MoveEnds.joined(
        [ends, mover.reach.each_facing(MoveEnds._make(np.array([[26], [22], [5000], [0], [0]])))[1]]
    )
    for end in (ends.take([n]) for n in range(len(ends.row))):
        turn_end.chances_after_fire(value, "german", mover.flown(value.now, end), 2)
        for order, dice in enumerate(([6, 6, 1, 1], [1, 1, 6, 6])):
            played = game.copy()
            played.play("g", order_for(game.moves("g"), end), dice=dice)
            supposed, real = valued[-1].take(np.array([order])), value_of(played).now
            for one, other in zip(
                inputs_of(value.reader, supposed), inputs_of(value.reader, real), strict=True
            ):
                assert one == pytest.approx(other)
        seen.add((real.measures["lead"][0], real.of("g", "turns_outside")[0], real.of("g", "rise")[0]))
    assert [len(set(each)) for each in zip(*seen, strict=True)] == [2, 2, 2]


def kill_odds(game, angle):
    return value_of(game).reader.kill_odds(game.state, "g", "a").falls[ANGLES.index(angle)]


def test_the_odds_of_a_kill_follow_the_charts():
    """P13-P15. A hit from ahead is on the engine on three faces, critical on 15%, and fatal on two faces.

    On another face it hits the pilot on a 1 or 2, and three faces of his wound die are grave.
    """
    game = second_to_move()
    engine, pilot = 3 / 6 * 0.15 * 2 / 6, 1 / 6 * 2 / 6 * 3 / 6
    assert kill_odds(game, "head-on")[:2] == pytest.approx([0, engine + pilot], abs=0.001)
    assert kill_odds(game, "tail")[1] == pytest.approx(1 / 6 * 1 / 36 * 3 / 6)
    # From astern, two faces of the die fall on the left wing.
    assert kill_odds(edit(game, "a", sections={"left": 11}), "tail")[1] == pytest.approx(2 / 6, abs=0.01)
    assert kill_odds(second_to_move(variants=["basic"]), "head-on")[1] == pytest.approx(1 / 6 * 2 / 6)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("facing", "sections"), [("S", {}), ("N", {"left": 9, "right": 8}), ("E", {"engine": 3})]
)
def test_the_peril_of_a_burst_is_how_often_the_referee_makes_it_fatal(facing, sections):
    game = second_to_move(facing, UNARMED | {"sections": sections}, {"at": (20, 27), "speed": 60})
    end = MoveEnds._make(np.array([[20], [21], [5000], [0], [60]]))
    (peril,) = mover_of(game, "g", "a").flown(value_of(game).now, end).of("a", "peril")
    fatal = 0
    for seed in range(600):
        played = lined_up((0, -1), facing, target={"sections": sections}, seed=seed)
        played.play("g", "fire a")
        target = played.state.planes["a"]
        fatal += target.status != "flying" or target.sheet.pilot != "fit"
    assert peril == pytest.approx(fatal / 600, abs=0.05) and peril > 0.1


def test_with_the_last_shot_it_attacks_from_where_the_worn_section_is_hit():
    """Only a kill wins. The engine is hit on three faces of the die from ahead, and on none from astern."""
    game = second_to_move("E", UNARMED | {"sections": {"engine": 5}}, turns=1, margin=11)
    order, chance = plan(game)
    assert {shot["angle"] for shot in game.preview("g", order)["shots"]} == {"head-on"}
    assert chance == pytest.approx(0.5 + 5 / 6 * 0.95 / 2, abs=0.03)


def test_moving_last_it_takes_the_sector_that_wins_in_place_of_a_shot():
    sector = SECTOR | {"at": [26, 30], "radius": 1}
    game = second_to_move(enemy=UNARMED, missions=[sector], turns=1, margin=1)
    order, chance = plan(game)
    game.play("g", order)
    assert chance == 1 and game.outcome.winner == "german" and game.state.planes["a"].hits == 0


def test_a_value_that_only_counts_hits_keeps_it_out_of_a_rear_guns_field():
    game = second_to_move(enemy={"rear_gun": True})
    preview = game.preview("g", plan(game, value=counting).order)
    assert total(preview["shots"]) > 4 and not preview["exposed_to"]


@pytest.mark.parametrize(("variants", "stays"), [([], True), (["indy-scoring"], False)])
def test_far_ahead_it_leaves_the_box_only_where_that_wins(variants, stays):
    """P17: a side that escapes can at best draw. Under H6 the higher score wins whoever has escaped."""
    game = second_to_move(own={"at": (20, 42)}, box=BOX, variants=variants)
    edit(game, "g", turns_outside=1, hits=8, scored={"a": 14})
    game.play("g", plan(game).order)
    assert game.state.planes["g"].aloft is stays


def test_the_cards_are_mixed_as_their_stakes_ask():
    """A tailer holds one card of two, and loses 1 or 2 if wrong. So he holds the second twice as often."""
    mix = card_solver.solve(np.zeros(2), np.array([-1.0, -2.0]), 1, [True, False], 0, 3000)
    assert np.mean(mix.hands) == pytest.approx(2 / 3, abs=0.03)
    assert np.mean(mix.hidden) == pytest.approx(1 / 3, abs=0.03)
    assert mix.gain == pytest.approx(-2 / 3, abs=0.02)


def tailing():
    game = patrol(german(at=(20, 22), speed=80, target="a"), allied(at=(20, 20), speed=80), box=BOX)
    game.play("g", "tail a")
    return game


@pytest.mark.slow
def test_neither_the_hand_nor_the_hidden_card_can_be_read():
    game = tailing()
    for aircraft in "ga":
        assert len({ace.quick(seed).choose(game.view(aircraft), aircraft) for seed in range(8)}) > 2


def test_a_tailer_is_better_off_with_his_quarrys_card_than_without_it():
    """P16: he has a shot only if he holds it."""

    def chance(card):
        game = tailing()
        game.play("a", card)
        game.play("g", HAND)
        return plan(game).chance

    assert chance("straight") > chance("climb") + 0.05


def test_a_tailer_who_holds_a_reversal_copies_it():
    game = tailing()
    game.play("a", "loop")
    game.play("g", HAND)
    game.play("a", "loop 1")
    assert game.preview("g", plan(game).order)["verdict"] == "matched"


def test_the_chance_of_winning_follows_height_the_lead_and_the_order_of_movement():
    def chance(own=None, dice=(6, 6, 1, 1), scored=0, **damage):
        game = patrol(
            german(at=(20, 24), **own or {}), allied(at=(20, 18), facing="S"), box=BOX, dice=list(dice)
        )
        return 1 - value_of(edit(game, "g", scored={"a": scored}, **damage)).allied_chance

    assert 0.3 < chance() < 0.5 < chance(dice=(1, 1, 6, 6)) < 0.7
    assert chance({"altitude": 5900}) > chance() + 0.05
    assert chance(scored=6) > chance() + 0.05
    assert chance(hits=18, sections={"left": 9, "right": 9}) < chance() - 0.05


def test_the_debrief_finds_the_move_that_left_the_box():
    game = patrol(german(at=(20, 3)), allied(at=(20, 39), altitude=3500), box=BOX)
    for dice in ([6, 6, 1, 1], []):
        game.play("g", "F6")
        game.play("a", "F6", dice=dice)
    worst, *_ = debrief.costliest(game, ["g"])
    assert game.outcome.winner == "allied" and worst["cost"] > 0.2
    assert "leaves the fight" in worst["played"]["why"]
    assert not game.setup.rules.config.outside(*worst["better"]["at"])


def test_a_hint_is_legal_and_names_the_shot_that_it_gives():
    game = second_to_move()
    hint = hints.hint(game.view("g"), "g", "1")
    assert f"for about {total(game.preview('g', hint['order'])['shots']):.1f} hits" in hint["why"]


@pytest.mark.parametrize("rise", [-1000, 0, 1000])
def test_a_fight_without_a_sector_is_rated_a_draw_if_its_last_turn_can_bring_no_shot(rise):
    """They are 34 squares apart, and neither flies more than 14 in a turn."""
    sides = german(at=(3, 3)), allied(at=(37, 37), altitude=5000 + rise)
    assert value_of(patrol(*sides, turns=1)).allied_chance == pytest.approx(0.5, abs=0.08)
