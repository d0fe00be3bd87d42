"""A fourth game gets bots, advice, the lab and the server, with no edit to the package.

It also takes its turn in the contract suite, and in the browser.
"""

import json
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

import immelmann
from immelmann.bots import debrief, hints
from immelmann.game.verify import verify
from tests.server.tables import Table
from tests.sky import events, play_out
from tools.serving import serving


def test_it_is_under_200_lines():
    assert len(Path(__file__).with_name("__init__.py").read_text(encoding="utf-8").splitlines()) < 200


@pytest.mark.parametrize("level", ["novice", "veteran", "ace"])
def test_every_level_seeks_a_fight(toy_game, level):
    games = [play_out(immelmann.new_game("toy-duel", seed=seed), level, seed) for seed in range(3)]
    assert all(game.outcome and verify(game).difference is None for game in games)
    assert any(events(game, "shot") for game in games)


def test_it_has_hints_and_a_debrief(toy_game):
    game = immelmann.new_game("toy-duel", seed=1)
    hint = hints.hint(game.view("kite"), "kite", "seed")
    assert hint["order"] in game.legal("kite")
    assert hint["why"].endswith(".")
    chances = debrief.chances(play_out(game))
    assert [each["turn"] for each in chances] == list(range(1, game.turn + 2))


def test_the_default_moves_are_those_that_legal_lists(toy_game):
    game = immelmann.new_game("toy-duel")
    moves = game.moves("kite")
    listed = [results.order(index) for results in moves for index in range(len(results.row))]
    assert listed == list(game.legal("kite"))
    assert [each["speed"] for each in moves.controls()] == [2, 3]
    # The Kite starts in 0603, heading south.
    assert (moves.hexes(2, 1000), moves.hexes(3, 1000)) == ([(6, 5)], [(6, 6)])
    assert list(game.legal("kite", speed=3)) == listed[6:]


@pytest.mark.slow
def test_the_lab_measures_it_in_two_processes(toy_installed):
    options = ["--rating", "kite.max_damage=1", "--games", "30", "--workers", "2", "--json"]
    command = [sys.executable, "-m", "immelmann", "lab", "toy-duel", *options]
    run = subprocess.run(command, env=toy_installed, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert "failed" not in run.stderr
    # A Kite that falls to its first hit must lose more often.
    assert json.loads(run.stdout)["differences"]["allied_score"]["value"] < 0


def test_it_is_played_over_http_against_a_bot(toy_game, toy_installed, tmp_path):
    with (
        serving(tmp_path, env=toy_installed) as server,
        httpx.Client(base_url=server.url, trust_env=False) as http,
    ):
        table, me = (
            Table(http, {"kite": "me", "kestrel": "veteran"}, "toy-duel"),
            immelmann.bot("novice", seed=1),
        )
        while not (view := table.until(lambda view: "kite" in view["waiting"] or view["outcome"], "kite"))[
            "outcome"
        ]:
            assert (view["page"]["panel"], view["page"]["hide_screen"]) == ("default", True)
            assert "ammo" not in view["aircraft"]["kestrel"]
            assert table.order("kite", me.choose(view, "kite")).status_code == 200
        (tmp_path / "game.json").write_bytes(table.get(None, "/record").content)
    assert immelmann.load(tmp_path / "game.json").view("kite") == view
