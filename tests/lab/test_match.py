import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from immelmann.lab.match import interval

DOCS = Path(__file__).parents[2] / "docs" / "bots.md"


def match(folder, *arguments):
    command = [sys.executable, "-P", "-m", "immelmann", "match", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder)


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


def test_a_bot_that_fails_gives_way_to_legal_orders_and_is_logged(tmp_path):
    (tmp_path / "mute.py").write_text(
        "class Mute:\n    def choose(self, view, aircraft):\n        return 'eh?'\n"
    )
    done = match(tmp_path, "camel-v-albatros", "mute:Mute", "novice", "--games=1")
    assert done.returncode == 0
    assert "gave way to a legal order" in done.stdout and "mute:Mute failed for camel" in done.stderr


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
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert words in done.stderr


def test_wilsons_interval():
    assert interval([1] * 50 + [0] * 50) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval([1] * 10) == pytest.approx((0.7225, 1), abs=1e-4)
