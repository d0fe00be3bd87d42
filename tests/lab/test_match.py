import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from immelmann.lab import bot_game
from immelmann.lab.statistics import wilson_interval
from tests.cli.commands import run
from tests.lab import unarmed
from tests.rules.circus.sorties import german, sortie, turn

DOCS = Path(__file__).parents[2] / "docs" / "bots.md"
# Only gunfire can score here. Three Camels, far apart, each open with a shot that cannot be answered.
ON_THEIR_TAILS = 'rules = "circus"\nturns = 1\n' + "".join(
    f'[[aircraft]]\nid = "{side}{column}"\ntype = "{kind}"\nside = "{side}"\n'
    f'at = "{column}{row}"\nfacing = "A"\naltitude = 5000\n'
    for column in (10, 22, 34)
    for side, kind, row in (("allied", "Sopwith Camel", 18), ("german", "Albatros D.III", 17))
)


def match(folder, *arguments):
    return run("match", *arguments, folder=folder)


def test_the_docs_bot_plays_and_the_workers_change_nothing(tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)
    assert len(example.splitlines()) <= 20
    (tmp_path / "gunner.py").write_text(example, encoding="utf-8")
    terms = "camel-v-albatros", "gunner:Gunner", "veteran", "--games=4", "--json"
    one, two = (json.loads(match(tmp_path, *terms, f"--workers={n}").stdout) for n in (1, 2))
    assert (one["wins"] + one["draws"] + one["losses"], one["failures"]) == (4, 0)
    assert one | {"slowest_decision_s": 0} == two | {"slowest_decision_s": 0}


def test_a_bot_against_itself_wins_as_often_as_it_loses(tmp_path):
    found = json.loads(
        match(tmp_path, "camel-v-albatros", "novice", "novice", "--games=6", "--workers=1", "--json").stdout
    )
    assert found["wins"] == found["losses"] > 0


def test_a_bot_that_fails_gives_way_to_legal_orders_and_is_logged(tmp_path, caplog):
    (tmp_path / "mute.py").write_text(
        "class Mute:\n    def choose(self, view, aircraft):\n        return 'eh?'\n"
    )
    done = match(tmp_path, "camel-v-albatros", "mute:Mute", "novice", "--games=1")
    assert done.exit_code == 0
    assert "gave way to a legal order" in done.stdout and "mute:Mute failed for camel" in caplog.text


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("vetran", "did you mean 'veteran'"),
        ("nowhere:Bot", "No module named"),
        ("json:JSONDecoder", "no method choose"),
    ],
)
def test_a_bad_bot_is_refused(tmp_path, bot, words):
    done = match(tmp_path, "camel-v-albatros", bot, "novice")
    assert (done.exit_code, "Traceback" in done.stderr) == (2, False)
    assert words in done.stderr


def test_wilsons_interval():
    assert wilson_interval([1] * 50 + [0] * 50) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval([1] * 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_a_variant_from_outside_is_played_in_other_processes(tmp_path, register_variant):
    register_variant("circus", unarmed.ABOUT, unarmed.apply)
    (tmp_path / "tails.toml").write_text(ON_THEIR_TAILS, encoding="utf-8")
    words = "tails.toml", "novice", "novice", "--games=2", "--json"
    assert json.loads(match(tmp_path, *words, "--workers=1").stdout)["draws"] == 0
    found = json.loads(match(tmp_path, *words, "--workers=2", "--variant=unarmed").stdout)
    assert (found["draws"], found["failures"]) == (2, 0)


@pytest.mark.parametrize(("ratings", "strays"), [({}, 1), ({"ammo": 1}, 0), ({"guns": "none"}, 0)])
def test_only_an_armed_aircraft_that_leaves_is_a_stray(ratings, strays):
    game = sortie(german(at=(21, 4), **ratings))
    turn(game, g="3A exit")
    assert bot_game.strays(game) == strays


def test_a_game_from_outside_is_played_in_other_processes(tmp_path, toy_game):
    found = json.loads(
        match(tmp_path, "toy-duel", "novice", "veteran", "--games=2", "--workers=2", "--json").stdout
    )
    assert (found["games"], found["failures"], found["strays"]) == (2, 0, 0)


@pytest.mark.parametrize(("more", "strays"), [({}, 1), ({"ammo": 5}, 1), ({"ammo": 0}, 0), ({"hits": 1}, 0)])
def test_strays_are_counted_in_a_game_with_plain_ammunition_or_none(more, strays):
    seen = {"kite": {"status": "left", "altitude": 1000, "hits": 0} | more}
    game = SimpleNamespace(
        state=SimpleNamespace(planes=seen),
        setup=SimpleNamespace(scenario=SimpleNamespace(aircraft=[SimpleNamespace(id="kite")])),
        view_to_encode=lambda *viewer: {"aircraft": seen},
    )
    assert bot_game.strays(game) == strays
