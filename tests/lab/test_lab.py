import csv
import json
import subprocess
import sys

import psutil
import pytest
from distributed import Client, LocalCluster

from immelmann import InputError
from immelmann.lab import findings, run, study
from immelmann.lab.journal import Journal
from tools import claims


def terms(games=24, **more):
    return study.StudyOptions(**{"scenario": "pup-v-albatros", "bot": "novice", "games": games} | more)


def found_by(planned, workers=None, *more):
    results = run.run(planned, workers or run.Workers(None, lambda: 1), *more)
    return findings.findings(planned, results) | {"games_per_second": 0}


@pytest.fixture(scope="module")
def planned():
    return study.comparison(terms(32), ["deflection"])


@pytest.fixture(scope="module")
def alone(planned):
    return found_by(planned)


def test_a_planted_advantage_is_found():
    found = found_by(study.comparison(terms(), ratings=["pup.max_damage=60"]))
    assert found["differences"]["allied_score"]["verdict"] == "higher"
    assert "rises" in findings.headline(found)
    assert "**yes**" in claims.answer(claims.CLAIMS[0], found)


def test_a_change_that_changes_nothing_shows_no_difference():
    found = found_by(study.comparison(terms(8), ratings=["pup.ceiling=9000"]))
    assert {(d["value"], d["clear"]) for d in found["differences"].values() if d} == {(0, False)}
    assert "no clear difference" in findings.headline(found)
    assert "damage" in found["stand_in_charts"] and "schedules" not in found["stand_in_charts"]


def test_processes_change_nothing(planned, alone):
    with run.local(2) as workers:
        assert found_by(planned, workers) == alone


def test_an_interrupted_run_resumes(planned, alone, tmp_path):
    journal, seen = Journal(tmp_path, planned), []

    def interrupt(games):
        seen.append(games)
        if len(seen) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        found_by(planned, None, journal, interrupt)
    with journal.path.open("a") as file:
        file.write('\n[3,{"counts":[[[1,')
    assert found_by(planned, None, journal) == alone | {"resumed_games": sum(seen)}
    assert not list(Journal(tmp_path, study.comparison(terms(32), ["basic"])).read())


def test_dask_gives_the_same_though_a_worker_is_killed(planned, alone):
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster):
        victim, batches = psutil.Process(cluster.workers[0].pid), []

        def kill_one(games):
            batches.append(games)
            if len(batches) == 2:
                victim.kill()

        with run.cluster(cluster.scheduler_address) as workers:
            assert found_by(planned, workers, None, kill_one) == alone
        assert len(batches) > 6 and not victim.is_running()


def test_a_sweep_has_every_pairing_both_ways():
    found = found_by(study.sweep(terms(6), ["fokker e.iii", "SPAD XIII"]))
    germans, rows = findings.matchups(found)
    assert germans == list(rows) == ["Fokker E.III", "SPAD XIII"]
    assert rows["SPAD XIII"][0]["value"] > rows["Fokker E.III"][1]["value"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "nothing to compare"),
        ({"variants": ["advnced"]}, "did you mean 'advanced'"),
        ({"ratings": ["pup.gun=A"]}, "did you mean 'guns'"),
        ({"ratings": ["pip.guns=A"]}, "did you mean 'pup'"),
        ({"ratings": ["guns"]}, "AIRCRAFT.RATING=VALUE"),
    ],
)
def test_a_bad_question_is_refused(changes, words):
    with pytest.raises(InputError, match=words):
        study.comparison(terms(), **changes)


def test_the_command_writes_json_csv_and_a_report(tmp_path, alone):
    words = "lab pup-v-albatros --compare deflection --bot novice --games 32 --workers 1 --json"
    files = "--journal . --csv lab.csv --report lab.html"
    command = [sys.executable, "-m", "immelmann", *words.split(), *files.split()]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=True)
    assert json.loads(done.stdout) | {"games_per_second": 0} == alone
    with (tmp_path / "lab.csv").open() as file:
        rows = {(row["arm"], row["measure"]): row for row in csv.DictReader(file)}
    assert float(rows["Difference", "kills"]["value"]) == alone["differences"]["kills"]["value"]
    assert findings.headline(alone).partition("'")[0] in (tmp_path / "lab.html").read_text("utf-8")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lab.csv", "lab.html"]
