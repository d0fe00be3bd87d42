"""Whatever is saved opens again, however large the game."""

import json
import subprocess
import sys

import pytest

import immelmann
from immelmann.core.data import plain
from immelmann.game import record
from tests.game import largest

MEASURED = """
import resource, sys, immelmann
from tests.game import largest
if sys.argv[1] == "save":
    largest.play().save(sys.argv[2])
else:
    game = immelmann.load(sys.argv[2])
    assert game.outcome and game.turn == 400
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


@pytest.fixture(scope="module")
def game():
    """One turn of the largest game, which is 1.6 MB in full."""
    return largest.play(turns=1)


def test_a_game_within_the_limit_is_written_in_full(game, tmp_path):
    game.save(tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_bytes()) == plain(game.record)


def test_a_game_over_the_limit_is_written_short_and_opens_with_every_state(game, tmp_path, monkeypatch):
    monkeypatch.setattr(record, "MOST_MEGABYTES", 1)
    game.save(tmp_path / "game.json")
    written = json.loads((tmp_path / "game.json").read_bytes())
    assert (written["format"], list(written["steps"][1]["state"]["planes"])) == (2, ["german-0"])
    assert plain(immelmann.load(tmp_path / "game.json").record) == plain(game.record)


def test_a_game_that_could_not_be_opened_again_is_not_saved(game, tmp_path, monkeypatch):
    monkeypatch.setattr(record, "MOST_MEGABYTES", 0)
    with pytest.raises(immelmann.InputError, match="over the limit of 0 MB"):
        game.save(tmp_path / "game.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the memory is read in Linux's units")
def test_the_largest_game_is_saved_and_opened_again_in_under_a_gigabyte(tmp_path):
    for job in ("save", "load"):
        command = [sys.executable, "-c", MEASURED, job, str(tmp_path / "game.json")]
        kilobytes = int(subprocess.run(command, capture_output=True, check=True).stdout)
        assert kilobytes < 1_000_000
