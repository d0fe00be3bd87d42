import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import immelmann
from immelmann import cli
from immelmann.game.verify import verify
from tests.game.test_scenarios import damaged
from tests.sky import events, play_out

# Three-a-side, stopped in turn 2 with hits rolled and defensive fire owed. Never write it again.
STORED = Path(__file__).parents[1] / "stored" / "record-1-richthofen.json"


def edited(tmp_path, edit):
    record = json.loads(STORED.read_text(encoding="utf-8"))
    edit(record)
    (tmp_path / "edited.json").write_text(json.dumps(record), encoding="utf-8")
    return tmp_path / "edited.json"


def test_a_stored_record_of_format_1_opens_whole_and_plays_on():
    stored = json.loads(STORED.read_text(encoding="utf-8"))
    game = immelmann.load(STORED)
    view = game.view(*game.view()["aircraft"])
    assert view["log"] == [event for step in stored["steps"] for event in step["events"]]
    for name, plane in stored["steps"][-1]["state"]["planes"].items():
        assert [view["aircraft"][name][key] for key in ("at", "ammo")] == [plane["at"], plane["ammo"]]
    assert set(game.waiting.values()) == {"fire"}
    assert play_out(game).outcome


def test_a_stored_record_with_cards_dealt_opens_and_plays_on():
    game = immelmann.load(STORED.with_name("record-1-maneuver-cards.json"))
    ((defender, kind),) = game.waiting.items()
    assert (kind, set(game.legal(defender)) <= set(game.view(defender)["aircraft"][defender]["hand"])) == (
        "card",
        True,
    )
    assert play_out(game).outcome


def test_a_released_game_that_the_corrected_rules_judge_differently_is_not_called_false_and_plays_on():
    """The first release has asked an eluded attacker whether it will fire, which M5 forbids."""
    path = STORED.with_name("record-1-richthofen-eluded.json")
    run = CliRunner().invoke(cli.app, ["replay", str(path), "--verify"])
    assert (run.exit_code, "have been corrected since" in run.output) == (0, True)
    assert "Not verified" not in run.output
    game = immelmann.load(path)
    assert list(game.legal("albatros")) == ["hold"]
    game.play("albatros", "hold")
    assert game.waiting == {"albatros": "move"}


def test_a_stored_record_with_a_plot_sealed_opens_and_plays_on():
    game = immelmann.load(STORED.with_name("record-1-circus.json"))
    assert game.view("rumpler")["decisions"]["rumpler"]["submitted"]
    assert game.view("rumpler")["aircraft"]["rumpler"]["sealed"]["order"]
    assert play_out(game).outcome


def test_a_stored_record_in_the_middle_of_a_tailing_opens_and_plays_on():
    game = immelmann.load(STORED.with_name("record-1-patrol.json"))
    assert game.waiting == {"g": "maneuver"}
    assert len(game.view("g")["aircraft"]["g"]["hand"]) == 9
    assert play_out(game).outcome


def test_loading_judges_no_old_order_but_verifying_does(tmp_path):
    game = immelmann.load(edited(tmp_path, lambda record: record["steps"][1].update(order="F99")))
    assert game.view() == immelmann.load(STORED).view()
    assert "step 1 (triplane: F99) is refused: R3" in verify(game).difference


def test_a_record_plays_by_the_charts_that_it_holds(tmp_path):
    def harmless(record):
        for row in record["charts"]["damage"]["rows"].values():
            row[:] = ["0"] * len(row)

    game = immelmann.load(edited(tmp_path, harmless))
    before = len(events(game, "shot"))
    assert {shot["data"]["hits"] for shot in events(play_out(game), "shot")[before:]} == {0}


@pytest.mark.parametrize(
    ("edit", "difference"),
    [
        (lambda record: record.update(seed="0" * 32), "does not match the hash"),
        (lambda record: record["steps"][-1]["rolls"][0].update(value=9), "records the dice"),
        (lambda record: record["steps"][1]["events"][0]["data"].update(speed=1), "records speed 1"),
        (lambda record: record["steps"][1]["state"]["planes"]["pfalz"].update(hits=3), "another position"),
    ],
)
def test_verifying_names_the_first_difference(tmp_path, edit, difference):
    game = play_out(immelmann.new_game("bristol-and-camels", seed=3))
    game.record.steps[:] = game.record.steps[
        : next(n for n, s in enumerate(game.record.steps) if s.rolls) + 1
    ]
    game.save(tmp_path / "game.json")
    record = json.loads((tmp_path / "game.json").read_text(encoding="utf-8"))
    edit(record)
    (tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-8")
    assert difference in verify(immelmann.load(tmp_path / "game.json")).difference


def test_verifying_passes_over_wording(tmp_path):
    game = immelmann.load(
        edited(tmp_path, lambda record: record["steps"][1]["events"][0].update(text="Loops"))
    )
    assert verify(game) == (None, False)


def older_rules(record):
    record["revision"] = 1
    record["steps"][1]["events"][0]["data"]["speed"] = 1


def older_rules_and_a_false_die(record):
    older_rules(record)
    next(step for step in record["steps"] if "rolls" in step)["rolls"][0]["value"] += 1


@pytest.mark.parametrize(
    ("edit", "code", "words", "verified"),
    [
        (older_rules, 0, "the rules have been corrected since", None),
        (older_rules_and_a_false_die, 1, "Not verified: step", False),
    ],
)
def test_a_correction_to_the_rules_excuses_a_difference_but_never_a_die(
    tmp_path, edit, code, words, verified
):
    command = ["replay", str(edited(tmp_path, edit)), "--verify"]
    run = CliRunner().invoke(cli.app, command)
    assert (run.exit_code, words in run.output, "Not verified" in run.output) == (code, True, bool(code))
    assert json.loads(CliRunner().invoke(cli.app, [*command, "--json"]).output)["verified"] is verified


def test_a_copy_has_the_same_dice_to_come_and_is_independent():
    game = immelmann.new_game("pup-v-albatros", seed=7, dice=[6, 6])
    before = game.view("pup", "albatros")
    copy = play_out(game.copy())
    assert game.view("pup", "albatros") == before
    assert events(copy, "shot")[0]["data"]["dice"] == [6, 6]
    assert play_out(game).view() == copy.view()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a saved game"),
        ("[]", "not a saved game"),
        ("[" * 100_000, "not a saved game"),
        ('{"format": 3}', "reads formats 1 and 2"),
        ('{"format": 1}', "damaged"),
        ('{"format": 1, "viewer": []}', "unfinished game"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_record(tmp_path, text, message):
    (tmp_path / "odd.json").write_text(text)
    with pytest.raises(immelmann.InputError, match=f"odd.json: .*{message}"):
        immelmann.load(tmp_path / "odd.json")


@given(data=st.data())
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_damaged_record_gives_a_game_or_our_own_error(tmp_path, data):
    def damage(record):
        record["steps"] = record["steps"][-1:]
        key = data.draw(st.sampled_from(list(record)))
        record[key] = damaged(data, record[key])

    with contextlib.suppress(immelmann.InputError):
        assert immelmann.load(edited(tmp_path, damage)).view()["aircraft"]


def test_a_failed_save_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(immelmann.InputError, match="No space left"):
        immelmann.new_game("pup-v-albatros").save(path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("game.json", "old")]
