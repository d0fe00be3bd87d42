"""Heavy work goes to the runner, within limits, and holds up no other game."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import immelmann
from immelmann.game import position
from immelmann.hosting import move_options, questions, work
from immelmann.hosting.errors import LimitReached
from immelmann.hosting.move_options import MoveOptions
from immelmann.hosting.suggestions import suggestions
from immelmann.hosting.work import WorkQueues
from tests.hosting.stand_ins import InlineRunner
from tests.largest import ALLIES, GERMANS, largest_game
from tests.server.tables import Table, in_process
from tests.sky import fight

SIDES = {" ".join(GERMANS): "me", " ".join(ALLIES): "me"}


class FailingRunner(InlineRunner):
    """Raises `failure` in place of doing the work, if that is set."""

    def __init__(self):
        self.failure = None

    async def call(self, work, *arguments, deadlines=1):
        if self.failure:
            raise self.failure
        return await super().call(work, *arguments)


@pytest.fixture
def runner():
    return FailingRunner()


@pytest.fixture
def http(tmp_path, runner):
    with in_process(tmp_path, runner=runner) as client:
        yield client


def ask(table, question, aircraft="g3", **terms):
    path = f"/ui/games/{table.created['id']}/{question}"
    return table.http.get(path, params={"aircraft": aircraft, **terms}, headers=table.headers(aircraft))


def test_the_largest_game_asked_for_shots_says_that_its_search_was_cut_short(http, monkeypatch):
    monkeypatch.setattr(move_options, "SECONDS_FOR_SHOTS", 0)
    answer = ask(Table(http, SIDES, largest_game()), "shots")
    assert (answer.status_code, answer.json()["complete"]) == (200, False)


def test_a_search_that_runs_out_of_time_gives_its_best_so_far(http, monkeypatch):
    monkeypatch.setattr(move_options, "SECONDS_FOR_SHOTS", 0)
    answer = ask(Table(http, SIDES, largest_game({})), "shots").json()
    assert answer["previews"] and all(preview["shots"] for preview in answer["previews"])
    assert not answer["complete"]


def test_a_move_with_too_many_paths_can_still_be_flown_to_every_hex(http, monkeypatch):
    monkeypatch.setattr(questions, "MOST_PATH_NUMBERS", 10_000)
    table, level = Table(http, SIDES, largest_game()), {"speed": 20, "notch": 3000}
    hexes, reach = ask(table, "hexes", **level).json(), ask(table, "reach", **level).json()
    assert hexes["complete"] and not reach["complete"]
    assert [each["at"] for each in reach["hexes"]] == [each["at"] for each in hexes["hexes"]]
    page = table.get("g3", "/legal", aircraft="g3").json()
    assert len(page["orders"]) == 100 and not page["complete"]
    preview = ask(table, "facings", column=23, row=13, **level).json()["previews"][0]
    assert preview["at"] == [23, 13] and table.order("g3", preview["order"]).status_code == 200


def test_an_ordinary_search_is_complete_and_the_same_as_in_the_game_itself(http):
    table = Table(http, SIDES, largest_game({}))
    expected = MoveOptions(immelmann.new_game(largest_game({})), "g3").reach(8, 3000)
    assert ask(table, "reach", speed=8, notch=3000).json() == {"hexes": expected, "complete": True}
    assert any(each["hits"] for each in expected)


def test_a_search_that_ran_out_of_time_does_not_mark_the_next_answer(http, monkeypatch):
    monkeypatch.setattr(move_options, "SECONDS_FOR_SHOTS", 0)
    table = Table(http)
    assert not ask(table, "shots", "g").json()["complete"]
    assert ask(table, "controls", "g").json()["complete"]


def test_a_position_is_packed_without_its_history_or_its_seed():
    game = fight()
    game.play("g", "F8")
    packed = position.pack(game)
    game.announce("This makes the record longer.")
    assert position.pack(game) == packed and game.record.seed.encode() not in packed
    assert position.unpack(packed).preview("a", "F8") == game.preview("a", "F8")


HEAVY = {
    "controls": lambda table: ask(table, "controls", "g"),
    "shots": lambda table: ask(table, "shots", "g"),
    "steer": lambda table: ask(table, "steer", "g"),
    "choices": lambda table: ask(table, "choices", "g"),
    "legal": lambda table: table.get("g", "/legal", aircraft="g"),
    "preview": lambda table: table.post("g", "/preview", aircraft="g", order="F8"),
    "charts": lambda table: table.http.post("/ui/charts/richthofen", json={}),
    "chart upload": lambda table: table.http.post("/ui/charts/richthofen/import", json={}),
    "draft": lambda table: table.http.post("/ui/scenario", json={"scenario": {}}),
    "scenario file": lambda table: table.http.post("/ui/scenario/open", json={"name": "a", "content": ""}),
    "record": lambda table: table.http.post("/ui/records", content=b"{}"),
    "own charts": lambda table: table.http.post(
        "/api/games", json={"scenario": "pup-v-albatros", "seats": [], "charts": {"aircraft": ""}}
    ),
    "lab": lambda table: table.http.post("/ui/lab", json={"scenario": "pup-v-albatros"}),
}


@pytest.mark.parametrize("failure", [TimeoutError(), MemoryError()], ids=repr)
def test_work_that_passes_the_runners_limit_is_refused_in_plain_words(http, runner, failure):
    table, runner.failure = Table(http), failure
    for name, request in HEAVY.items():
        answer = request(table)
        assert (answer.status_code, answer.json().get("code")) == (503, "too_much_work"), name
    assert "more time or memory" in answer.json()["message"]
    assert table.order("g", "F8").status_code == 200


class OneWorker(InlineRunner):
    """Does one piece of work at a time. That of the danger or the suggestions lasts until it `may_end`."""

    def __init__(self, has_begun, may_end):
        self.place, self.has_begun, self.may_end = asyncio.Lock(), has_begun, may_end

    async def call(self, work, *arguments, deadlines=1):
        async with self.place:
            if {MoveOptions.danger_by_hex, MoveOptions.danger_of_order, suggestions} & {*arguments[3:4]}:
                self.has_begun.set()
                await asyncio.to_thread(self.may_end.wait)
            return await super().call(work, *arguments)


@pytest.mark.parametrize(
    ("question", "terms"), [("danger", {}), ("danger", {"order": "F8"}), ("suggestions", {})]
)
def test_lit_hexes_never_wait_for_the_danger_or_the_suggestions(tmp_path, question, terms):
    has_begun, may_end = events = threading.Event(), threading.Event()
    runners = {"runner": OneWorker(*events), "aids_runner": OneWorker(*events)}
    with in_process(tmp_path, **runners) as http, ThreadPoolExecutor() as threads:
        table = Table(http)
        control = next(
            each for each in ask(table, "controls", "g").json()["controls"] if "refusal" not in each
        )
        setting = {"speed": control["speed"], "notch": control["notch"]}
        slow = threads.submit(ask, table, question, "g", **setting, **terms)
        try:
            assert has_begun.wait(30)
            assert threads.submit(ask, table, "reach", "g", **setting).result(30).json()["hexes"]
            assert not slow.done()
        finally:
            may_end.set()
        assert slow.result().status_code == 200


def test_a_game_with_much_work_waiting_takes_one_worker_and_no_more(monkeypatch):
    monkeypatch.setattr(work, "MOST_IN_A_QUEUE", 3)

    class TwoWorkers:
        def __init__(self):
            self.places, self.heavy_is_done = asyncio.Semaphore(2), asyncio.Event()

        async def call(self, work, name, deadlines):
            async with self.places:
                if name == "heavy":
                    await self.heavy_is_done.wait()
                return work(name)

    async def play():
        queues = WorkQueues(runner := TwoWorkers())
        heavy = [asyncio.create_task(queues.run("large", str.upper, "heavy")) for _ in range(3)]
        light = asyncio.create_task(queues.run("small", str.upper, "light"))
        await asyncio.sleep(0)
        assert light.done() and light.result() == "LIGHT"
        with pytest.raises(LimitReached, match="too many questions"):
            await queues.run("large", str.upper, "heavy")
        runner.heavy_is_done.set()
        assert await asyncio.gather(*heavy) == ["HEAVY"] * 3
        assert await queues.run("large", str.upper, "heavy") == "HEAVY"

    asyncio.run(play())
