"""What earlier releases stored opens in this one, and in one that gains a rating, a chart or a column."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import immelmann
from immelmann.game.verify import verify
from tests.sky import play_out

STORED = Path(__file__).parents[1] / "stored"
RECORDS = sorted(STORED.glob("record-*.json"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_stored_record_opens_whole_verifies_and_plays_on(path, tmp_path):
    game = immelmann.load(path)
    game.save(tmp_path / "again.json")
    stored, again = (json.loads(each.read_text(encoding="utf-8")) for each in (path, tmp_path / "again.json"))
    assert {key: again[key] for key in stored} == stored
    verdict = verify(game)
    assert verdict.difference is None or verdict.corrected
    for _ in range(6):
        if aircraft := next(iter(game.waiting), None):
            game.play(aircraft, immelmann.bot("novice", seed=1).choose(game.view(aircraft), aircraft))
    assert len(game.record.steps) > len(stored["steps"])


def test_a_stored_game_keeps_the_ratings_that_it_began_with():
    stored = immelmann.load(STORED / "record-1-richthofen-balloons.json")
    new = immelmann.new_game("balloon-buster")
    assert [game.view()["aircraft"]["spad"]["ratings"]["max_climb"] for game in (stored, new)] == [300, 200]


def test_a_stored_game_opens_with_a_card_that_a_new_chart_may_not_have(tmp_path):
    record, path = json.loads((STORED / "record-1-patrol.json").read_text("utf-8")), tmp_path / "game.json"
    cards = record["charts"]["maneuvers"]
    cards["rows"]["circle"][cards["columns"].index("sizes")] = "6 to 8"
    path.write_text(json.dumps(record))
    assert immelmann.load(path).waiting
    path.write_text(json.dumps(record | {"revision": 2}))
    with pytest.raises(immelmann.InputError, match="cannot name other circles"):
        immelmann.load(path)


@pytest.mark.slow
@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_stored_record_plays_to_its_end(path):
    assert play_out(immelmann.load(path)).outcome


OPEN_THEM_ALL = """
import json, sys
import immelmann
for path in sys.argv[1:]:
    game = immelmann.load(path)
    aircraft = next(iter(game.waiting))
    game.play(aircraft, immelmann.bot("novice", seed=1).choose(game.view(aircraft), aircraft))
    first = next(iter(game.view()["aircraft"].values()))
    print(first["ratings"]["reliability"], first["origins"]["reliability"])
for name in ("pup-v-albatros", "camel-v-albatros", "se5a-v-albatros"):
    print(next(iter(immelmann.new_game(name).view()["aircraft"].values()))["ratings"]["reliability"])
"""


def test_every_stored_record_opens_after_a_rating_is_added(tmp_path):
    """A copy of the package gains a rating in each game: a field with a default, and a column."""
    package = shutil.copytree(Path(immelmann.__file__).parent, tmp_path / "immelmann")
    for ratings in package.glob("rules/*/ratings.py"):
        field = r"\1    reliability: Annotated[int, Meta(ge=1, le=6)] = 6\n"
        source = ratings.read_text(encoding="utf-8")
        source, added = re.subn(r"(?s)(class Ratings\(.*?\n(?:    \w+: [^\n]*\n)+)", field, source, count=1)
        assert added
        ratings.write_text(source, encoding="utf-8")
        chart = ratings.parent / "charts/aircraft.csv"
        text = re.sub(r"(?m),([\w-]+)$", r",4,\1", chart.read_text(encoding="utf-8"))
        chart.write_text(text.replace(",4,origin", ",reliability,origin"), encoding="utf-8")
    command = [sys.executable, "-c", OPEN_THEM_ALL, *RECORDS]
    run = subprocess.run(
        command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert run.stdout.splitlines() == ["6 stand-in"] * len(RECORDS) + ["4"] * 3, run.stderr


def test_a_chart_and_a_column_that_a_record_lacks_are_taken_from_todays(tmp_path):
    path = STORED / "record-1-richthofen.json"
    record = json.loads(path.read_text(encoding="utf-8"))
    charts = record["charts"]
    del charts["criticals"]
    damage = charts["damage"]
    damage["columns"].pop()
    damage["rows"] = {key: row[:-1] for key, row in damage["rows"].items()}
    damage["marks"] = {key: marks[:-1] for key, marks in damage["marks"].items()}
    (tmp_path / "older.json").write_text(json.dumps(record), encoding="utf-8")
    assert immelmann.load(tmp_path / "older.json").view() == immelmann.load(path).view()
