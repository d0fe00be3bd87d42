import asyncio
import os
import sys
import time
from contextlib import closing
from copy import copy

import psutil
import pytest

from immelmann.core.errors import IllegalOrder
from immelmann.core.variants import Variant
from immelmann.server.bot_pool import BotPool, ProcessRunner
from tests.server import worker_functions
from tests.server.tables import Table, in_process
from tests.server.worker_functions import SlowToLoad
from tests.sky import german, scenario


class BrokenPool(BotPool):
    """Runs a broken bot in place of whatever it is asked to run."""

    def __init__(self, broken, deadline):
        super().__init__(deadline)
        self._broken = broken

    async def run(self, _, *arguments):
        return await super().run(self._broken, *arguments)


def notices(view):
    return [event["text"] for event in view["log"] if event["kind"] == "notice"]


@pytest.mark.parametrize(
    ("name", "deadline"), [("raises", 30), ("cheats", 30), ("hangs", 0.3), ("dies", 0.3)]
)
def test_a_failed_bot_gives_way_to_a_legal_move_on_the_board(tmp_path, caplog, name, deadline):
    with in_process(tmp_path, bots=BrokenPool(getattr(worker_functions, name), deadline)) as http:
        table = Table(http, {"g": "novice", "a": "me"}, scenario(german(at=(21, 2))))
        view = table.until(lambda view: "g" not in view["waiting"])
    assert (view["waiting"], view["aircraft"]["g"]["status"]) == ({"a": "move"}, "flying")
    assert "bot" in caplog.text
    (notice,) = notices(view)
    assert f"bot for {view['aircraft']['g']['name']} could not decide" in notice


def test_starting_a_worker_does_not_count_against_its_deadline(register_variant):
    register_variant("circus", Variant("slow", "Slow", "It is slow to load.", "A test"), SlowToLoad())
    with closing(BotPool(deadline=0.5)) as pool:
        assert "slow" in asyncio.run(pool.run(worker_functions.variants_of, "circus"))


def test_work_whose_worker_is_killed_idle_or_busy_is_done_by_another(tmp_path):
    with closing(ProcessRunner(deadline=30, processes=1)) as runner:
        killed = psutil.Process(asyncio.run(runner.call(os.getpid)))
        killed.kill()
        while killed.is_running():  # It ceases to exist once the pool has noticed.
            time.sleep(0.02)
        assert asyncio.run(runner.call(os.getpid)) != killed.pid
        assert asyncio.run(runner.call(worker_functions.is_killed_once, tmp_path / "killed")) == "done"


def test_a_bots_process_knows_a_variant_that_was_registered_from_outside(register_variant):
    register_variant("circus", Variant("outside", "Outside", "It changes nothing.", "A test"), copy)
    with closing(BotPool(deadline=30)) as pool:
        assert "outside" in asyncio.run(pool.run(worker_functions.variants_of, "circus"))


def test_the_caller_is_told_why_work_failed():
    with closing(ProcessRunner(deadline=30, processes=1)) as runner:
        with pytest.raises(IllegalOrder) as refusal:
            asyncio.run(runner.call(worker_functions.refuses))
        assert (refusal.value.rule, refusal.value.reason) == ("R4", "too fast")
        with pytest.raises(TimeoutError):
            asyncio.run(runner.call(time.sleep, 600, deadlines=0.001))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a process's memory.")
def test_a_worker_cannot_take_a_gigabyte():
    with closing(ProcessRunner(deadline=30, processes=1)) as runner:
        assert asyncio.run(runner.call(worker_functions.allocates, 700)) == 700
        with pytest.raises(MemoryError):
            asyncio.run(runner.call(worker_functions.allocates, 950))
