import asyncio
from contextlib import closing
from copy import copy

import pytest

from immelmann.core.variants import Variant
from immelmann.server.bot_pool import BotPool
from tests.server import worker_functions
from tests.server.tables import Table, in_process
from tests.sky import german, scenario


class BrokenPool(BotPool):
    """Runs a broken bot in place of whatever it is asked to run."""

    def __init__(self, broken, deadline):
        super().__init__(deadline)
        self._broken = broken

    async def run(self, _, *arguments):
        return await super().run(self._broken, *arguments)


@pytest.mark.parametrize(
    ("name", "deadline"), [("raises", 30), ("cheats", 30), ("hangs", 0.3), ("dies", 0.3)]
)
def test_a_failed_bot_gives_way_to_a_legal_move_on_the_board(tmp_path, caplog, name, deadline):
    with in_process(tmp_path, bots=BrokenPool(getattr(worker_functions, name), deadline)) as http:
        table = Table(http, {"g": "novice", "a": "me"}, scenario(german(at=(21, 2))))
        view = table.until(lambda view: "g" not in view["waiting"])
    assert (view["waiting"], view["aircraft"]["g"]["status"]) == ({"a": "move"}, "flying")
    assert "bot" in caplog.text


def test_a_bots_process_knows_a_variant_that_was_registered_from_outside(register_variant):
    register_variant("circus", Variant("outside", "Outside", "It changes nothing.", "A test"), copy)
    with closing(BotPool(deadline=30)) as pool:
        assert "outside" in asyncio.run(pool.run(worker_functions.variants_of, "circus"))
