"""A record or a chart with one value changed by hand gives play, or else our own error."""

import json
import random

import pytest

import immelmann
from tests.bots.test_every_scenario import small_budgets  # noqa: F401
from tests.game import mutations
from tests.game.mutations import STORED

SEEDS_A_CASE = 20


def batches(quick, slow):
    return [*range(quick), *(pytest.param(each, marks=pytest.mark.slow) for each in range(quick, slow))]


def seeds(batch):
    return range(batch * SEEDS_A_CASE, (batch + 1) * SEEDS_A_CASE)


def load(tmp_path, record):
    (tmp_path / "edited.json").write_text(json.dumps(record), encoding="utf-8")
    return immelmann.load(tmp_path / "edited.json")


@pytest.mark.parametrize("batch", batches(1, 150))
def test_a_record_with_one_value_changed_is_refused_or_plays(tmp_path, batch):
    opened = 0
    for seed in seeds(batch)[:: 1 if batch else 2]:
        luck = random.Random(seed)
        record = mutations.a_stored_moment(luck)
        print(seed, mutations.change_one_value(luck, record))
        try:
            game = load(tmp_path, record)
        except immelmann.InputError:
            continue
        mutations.use(game, decisions=6)
        opened += 1
    assert opened


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("batch", batches(1, 50))
def test_no_state_that_the_rules_make_is_refused(tmp_path, batch):
    """The orders come in any sequence, some at random, and now and then an aircraft is given up."""
    for seed in seeds(batch)[:: 1 if batch else 7]:
        game = mutations.a_disorderly_game(random.Random(seed), steps=120 if batch else 30)
        game.save(tmp_path / "game.json")
        assert immelmann.load(tmp_path / "game.json").view() == game.view(), seed


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("batch", batches(1, 100))
def test_a_chart_with_one_cell_changed_is_refused_or_plays(batch):
    played = 0
    for seed in seeds(batch)[:: 1 if batch else 4]:
        luck = random.Random(seed)
        arguments = mutations.a_fight_with_a_changed_chart(luck)
        print(seed, arguments["charts"])
        try:
            game = immelmann.new_game(**arguments)
        except immelmann.InputError:
            continue
        mutations.play_with_charts(luck, game, decisions=9 if batch else 3)
        played += 1
    assert played


@pytest.mark.parametrize(
    ("name", "path", "value", "words"),
    [
        ("richthofen", ("owing",), [], "nobody is to move"),
        ("richthofen", ("owing",), ["baron"], "has no aircraft 'baron'"),
        ("richthofen", ("phase",), "lunch", "has no phase 'lunch'"),
        ("richthofen", ("over",), True, "the game is over, but an order is owed"),
        ("richthofen", ("segment",), 900, "turn 451 is past the last"),
        ("richthofen", ("planes", "pfalz", "speed"), 0, "pfalz has no speed that it may fly"),
        ("richthofen", ("planes", "pfalz", "id"), "triplane", "pfalz has another id or side"),
        ("richthofen", ("planes", "pfalz", "status"), "tethered", "pfalz cannot be tethered"),
        ("circus", ("planes", "rumpler", "altitude"), 1234, "rumpler cannot be at 1234 ft"),
        ("circus", ("sealed", "rumpler"), "loop", "cannot read 'loop'"),
        ("patrol", ("planes", "g", "sheet", "heat"), {"deck": 999}, "g has fired in more turns than"),
        ("patrol", ("hand_sizes",), {}, "a tailer has no size of hand"),
        ("patrol", ("planes", "g", "sheet", "ammo"), {}, "g has other guns than its card"),
    ],
)
def test_a_state_that_cannot_be_played_is_refused_with_its_step_and_fault(tmp_path, name, path, value, words):
    record = json.loads(STORED[0].with_name(f"record-1-{name}.json").read_text(encoding="utf-8"))
    mutations.at(record["steps"][-1]["state"], path[:-1])[path[-1]] = value
    with pytest.raises(immelmann.InputError, match=f"is damaged: step {len(record['steps']) - 1}: .*{words}"):
        load(tmp_path, record)


def test_a_bombing_raid_that_has_lost_its_target_is_refused(tmp_path):
    immelmann.new_game("dh4-raid", seed=1).save(tmp_path / "raid.json")
    record = json.loads((tmp_path / "raid.json").read_text(encoding="utf-8"))
    record["steps"][-1]["state"]["progress"] = {}
    with pytest.raises(immelmann.InputError, match="the bombers have no target"):
        load(tmp_path, record)


@pytest.mark.parametrize(
    ("card", "column", "cell", "words"),
    [
        ("tail-spin", "feet a size", "0", "sized by its drop"),
        ("barrel-roll", "path a size", "D3", "enter 3 squares and cost 2"),
        ("immelmann", "path", "B9 LLLL", "enter 9 squares and cost 3"),
        ("stall", "path", "F1 ANY", "needs sizes"),
        ("split-s", "sided", "yes", "has no sides"),
        ("dive", "sided", "yes", "no sizes and no sides"),
        ("circle", "sizes", "5 to 9", "write '6 to 7'"),
        ("straight", "least rise", "50", "let its limits include 0"),
        ("straight", "squares", "7", "write 6 or less"),
    ],
)
def test_a_maneuver_card_that_could_not_be_played_is_refused(card, column, cell, words):
    with pytest.raises(immelmann.InputError, match=words):
        immelmann.new_game("se5a-v-albatros", charts={"maneuvers.csv": f"card,{column}\n{card},{cell}\n"})


def test_a_record_is_held_to_the_same_checks_of_whole_rows(tmp_path):
    record = json.loads(STORED[0].with_name("record-1-patrol.json").read_text(encoding="utf-8"))
    chart = record["charts"]["maneuvers"]
    chart["rows"]["tail-spin"][chart["columns"].index("feet a size")] = "0"
    with pytest.raises(immelmann.InputError, match="row 'tail-spin', column feet a size"):
        load(tmp_path, record)


def test_a_row_that_a_record_lacks_is_taken_from_our_chart(tmp_path):
    record = json.loads(STORED[0].with_name("record-1-circus.json").read_text(encoding="utf-8"))
    removed = record["charts"]["modifiers"]["rows"].pop("receding")
    assert load(tmp_path, record).view()["charts"]["modifiers"]["rows"]["receding"] == removed
