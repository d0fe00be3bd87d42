import copy

import pytest
from msgspec.structs import replace

import immelmann
from immelmann.bots import ace, ask, debrief, hints
from immelmann.bots.games.richthofen.tactics import RichthofenTactics
from immelmann.bots.value.planning import Plan, learned_value
from immelmann.game.history import as_it_was
from immelmann.lab import bot_game
from tests.contract.starts import CHANGE_SECRET, STARTS, luck_for
from tests.sky import allied, fight, german, play_out


def rated(game):
    return learned_value(game.setup, game.state).allied_chance


@pytest.mark.parametrize(
    ("system", "variants", "start"),
    [
        ("richthofen", ["maneuver-cards"], "low"),
        ("richthofen", ["five-second", "shadowing"], "corner"),
        ("circus", ["tailing"], "damaged"),
        ("patrol", ["indy"], "two"),
    ],
)
def test_changing_a_secret_changes_no_choice(system, variants, start):
    luck = luck_for(system, start)
    game = immelmann.new_game(STARTS[system][start](luck) | {"turns": 3}, variants, seed=1)
    sides = {entry.id: entry.side for entry in game.setup.scenario.aircraft}
    changed = 0
    while aircraft := next(reversed(game.waiting), None):
        record, state = copy.deepcopy(game.record), game.state
        for enemy in (each for each in sides if sides[each] != sides[aircraft]):
            state = CHANGE_SECRET[system](game, state, enemy, luck)
        changed += state != game.state
        record.seed, record.steps[-1] = "other dice", replace(record.steps[-1], state=state)
        twin = immelmann.Game(game.setup, record)
        # Matches ask in this way, which hands the game itself to a level that says that it needs no view.
        for bot in (immelmann.bot("novice", 3), immelmann.bot("veteran", 3), ace.quick(3)):
            (order,) = {ask(bot, each, [aircraft], aircraft) for each in (game, twin)}
        game.play(aircraft, order)
    assert changed


def test_its_plots_are_mixed():
    game, differ = immelmann.new_game("camel-v-albatros", seed=1), []
    while game.turn <= 8 and (aircraft := next(iter(game.waiting), None)):
        one, other = (ace.quick(seed).choose(game.view(aircraft), aircraft) for seed in (1, 2))
        if game.waiting[aircraft] == "plot":
            differ.append(one != other)
        game.play(aircraft, one)
    assert sum(differ) >= len(differ) / 4


@pytest.mark.parametrize("column", [19, 23])
def test_with_the_last_move_it_goes_for_the_kill(column):
    enemies = (
        allied("sound", at=(42 - column, 18), speed=3),
        allied("cripple", at=(column, 18), speed=3, hits=19, max_speed=14),
    )
    game = fight(german(), *enemies, first="allied", turns=1)
    game.play("sound", "F3")
    game.play("cripple", "F3")
    order = ace.quick(1).choose(game.view("g"), "g")
    assert {shot["target"] for shot in game.preview("g", order)["shots"]} == {"cripple"}


def test_the_chance_of_winning_follows_height_and_damage():
    def mirrored(**more):
        return rated(fight(allied(at=(21, 8), **more)))

    assert mirrored() + rated(fight(allied(at=(21, 8)), first="allied")) == pytest.approx(1, abs=1e-4)
    assert mirrored(altitude=2400) > mirrored() > mirrored(hits=8)


def test_a_hint_is_legal_and_names_its_shot():
    game = fight(german(), allied(at=(21, 19), facing="N", schedule="A", speed=3, max_speed=3))
    hint = hints.hint(game.view("g"), "g", "1")
    (shot,) = game.preview("g", hint["order"])["shots"]
    assert hint["why"].startswith(f"It gives a shot at A for about {shot['expected']:.1f} hits")


def test_the_debrief_finds_a_planted_blunder():
    game = fight(german(at=(21, 6), hits=8), allied(at=(21, 3), facing="N", speed=3), turns=3)
    game.play("g", "F5 exit")
    (worst,) = debrief.costliest(game, ["g"])
    assert (worst["turn"], worst["played"]["order"][-4:]) == (1, "exit")
    assert "exit" not in worst["better"]["order"] and worst["cost"] > 0.1
    assert debrief.chances(game)[-1]["allied"] == 1


@pytest.mark.parametrize(
    "name", ["camel-v-albatros", pytest.param("se5a-v-albatros", marks=pytest.mark.slow)]
)
def test_the_debrief_of_a_whole_game(name):
    game = play_out(immelmann.new_game(name, seed=2))
    assert [each["turn"] for each in debrief.chances(game)] == list(range(1, game.turn + 2))
    verdicts = debrief.costliest(game, list(game.state.planes))
    assert 1 <= len(verdicts) <= 3
    for verdict in verdicts:
        step, then = game.record.steps[verdict["step"]], as_it_was(game, verdict["step"] - 1)
        assert (verdict["aircraft"], verdict["turn"]) == (step.aircraft, then.turn)
        assert verdict["played"]["order"] == then.preview(step.aircraft, step.order)["order"]
        assert verdict["better"]["order"] != verdict["played"]["order"]
        assert verdict["better"]["advice"] != verdict["played"]["advice"]
        assert then.preview(step.aircraft, verdict["better"]["order"])["at"] == verdict["better"]["at"]
        assert 0 < verdict["cost"] <= 1


def test_the_debrief_puts_the_worst_move_first_though_it_came_last():
    """A win may well need both shots, so to pass one up costs something. To leave the board loses."""
    enemy = allied(at=(21, 5), facing="N", speed=3, max_speed=3)
    game = fight(german(at=(21, 13)), enemy, turns=2, margin=5)
    game.play("g", "F5 R F2")
    game.play("a", "F3")
    game.play("g", next(order for order in game.legal("g") if order.endswith("exit")))
    assert [each["turn"] for each in debrief.costliest(game, ["g"])] == [2, 1]


def test_an_aircraft_that_leaves_unhurt_is_counted_as_a_stray():
    for hits, strays in ((0, 1), (8, 0)):
        game = fight(german(at=(21, 6), hits=hits))
        game.play("g", "F5 exit")
        assert bot_game.strays(game) == strays


def test_it_is_bold_only_when_it_is_not_behind_and_never_in_a_hint(monkeypatch):
    seen = []

    def plan(tactics, value, work):
        seen.append(value.boldness)
        return Plan(tactics.novice_order(), 0.5)

    monkeypatch.setattr(RichthofenTactics, "plan", plan)
    ahead, behind = (
        fight(german(hits=own), allied(hits=his), margin=4).view("g") for own, his in ((0, 6), (8, 0))
    )
    for view in (ahead, behind):
        immelmann.bot("ace", 1).choose(view, "g")
    hints.hint(ahead, "g", "1")
    assert seen[0] < 0
    assert seen[1:] == [0, 0]
