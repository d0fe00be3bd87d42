"""The server is killed, starved of disk and backed up. `test_store` has a short test of one kill."""

import multiprocessing
import random
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx
import psutil
import pytest

from immelmann.cli.serve import serve
from immelmann.database.games import FILE_NAME
from tests.hosting.stand_ins import InlineRunner
from tests.rules.patrol.patrols import scenario
from tests.server.tables import Table, in_process

ENDLESS = scenario(turns=200)


@contextmanager
def served(data):
    """Run the real server in a new process. Forking one that has only imported it saves seconds."""
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if forks else "spawn")
    if forks:
        context.set_forkserver_preload(["uvicorn", "immelmann.cli", "immelmann.server.app"])
    noted = data / "address.txt"
    noted.unlink(missing_ok=True)
    # Worker processes store nothing, and starting them would take longer than all the rest.
    process = context.Process(
        target=serve, args=("127.0.0.1", 0, data, False), kwargs={"runner": InlineRunner()}
    )
    process.start()
    try:
        while not (noted.exists() and (address := noted.read_text())):
            assert process.is_alive(), "the server did not start"
            time.sleep(0.01)
        with httpx.Client(base_url=address, trust_env=False, verify=False, timeout=30) as http:
            yield process, http
    finally:
        process.terminate()
        process.join()


def next_order(table):
    """A spectator's view says who is waited for, and the ids of his decisions count his moves."""
    view = table.get().json()
    (aircraft,) = view["waiting"]
    return aircraft, f"{aircraft}.{view['turn']}"


def moves_made(table):
    return sum(event["kind"] == "move" for event in table.get().json()["log"])


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(10))
def test_killed_at_20_random_moments_it_loses_no_acknowledged_order(tmp_path, batch):
    rng, table, acknowledged, unanswered, cut_off = random.Random(batch), None, 0, None, 0
    for kills_left in range(20, -1, -1):
        with served(tmp_path) as (process, http):
            table = table or Table(http, playing=ENDLESS)
            table.http = http
            assert acknowledged <= moves_made(table) <= acknowledged + bool(unanswered)
            if unanswered:
                # Whether or not it was stored before the kill, sending it again makes it count once.
                assert table.order(unanswered[0], "F6", unanswered[1]).status_code == 200
                acknowledged, unanswered, cut_off = acknowledged + 1, None, cut_off + 1
            assert moves_made(table) == acknowledged
            if not kills_left:
                break
            # So each kill, however soon it comes, has a fresh order to lose.
            assert table.order(next_order(table)[0], "F6").status_code == 200
            acknowledged += 1
            killer = threading.Timer(rng.uniform(0, 0.03), process.kill)
            killer.start()
            with pytest.raises(httpx.TransportError):
                while unanswered := next_order(table):
                    assert table.order(unanswered[0], "F6", unanswered[1]).status_code == 200
                    acknowledged, unanswered = acknowledged + 1, None
            killer.join()
    assert cut_off, "no kill came in the middle of an order"


@pytest.mark.slow
@pytest.mark.skipif(
    not hasattr(psutil, "RLIMIT_FSIZE"), reason="this system cannot limit another process's files"
)
def test_a_full_disk_gives_a_clear_error_and_no_false_acknowledgement(tmp_path):
    with served(tmp_path) as (process, http):
        table, acknowledged = Table(http, playing=ENDLESS), 0
        server, room = psutil.Process(process.pid), (tmp_path / f"{FILE_NAME}-wal").stat().st_size + 100_000
        usual = server.rlimit(psutil.RLIMIT_FSIZE)
        server.rlimit(psutil.RLIMIT_FSIZE, (room, usual[1]))
        while (answer := table.order(next_order(table)[0], "F6")).status_code == 200:
            acknowledged += 1
        assert (answer.status_code, answer.json()["code"]) == (503, "not_stored")
        assert "disk" in answer.json()["message"]
        assert moves_made(table) == acknowledged > 0
        server.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert table.order(next_order(table)[0], "F6").status_code == 200
        process.kill()
    with served(tmp_path) as (_, table.http):
        assert moves_made(table) == acknowledged + 1


def test_a_backup_made_while_serving_opens_and_plays_on(tmp_path):
    copy = tmp_path / "copy.sqlite3"
    command = [sys.executable, "-m", "immelmann", "backup", copy, "--data", tmp_path / "live"]
    with in_process(tmp_path / "live") as http:
        table = Table(http, playing=ENDLESS)
        table.order(next_order(table)[0], "F6")
        assert [subprocess.run(command, capture_output=True).returncode for _ in range(2)] == [0, 2]
    (tmp_path / "restored").mkdir()
    shutil.copy(copy, tmp_path / "restored" / FILE_NAME)
    with in_process(tmp_path / "restored") as table.http:
        assert table.order(next_order(table)[0], "F6").status_code == 200
        assert moves_made(table) == 2
