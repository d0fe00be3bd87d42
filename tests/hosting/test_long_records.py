"""A long record is loaded, downloaded and uploaded in slices, and other games go on between them."""

import asyncio
import json
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

import immelmann
from immelmann.bots import debrief
from immelmann.core.engine import Referee
from immelmann.database.games import SqliteStore
from immelmann.game.slices import finish
from immelmann.hosting import game_host as game_host_module
from immelmann.hosting import hints_and_debrief, long_views, replays, seats, work
from immelmann.hosting.errors import Damaged, NotFound
from immelmann.hosting.seats import NewSeat
from immelmann.hosting.updates import Updates
from tests.hosting.stand_ins import hosting
from tests.hosting.test_hosting import downloaded, give, start
from tests.largest import ALLIES, GERMANS, largest_game
from tests.sky import fight

STEPS = 70


@pytest.fixture(autouse=True)
def every_slice_is_slow(monkeypatch):
    monkeypatch.setattr(work, "_SECONDS_BETWEEN_PAUSES", 0)


def long_game(finished=False):
    game = fight()
    while len(game.record.steps) < STEPS:
        game.announce(f"This is notice {len(game.record.steps)}.")
    if finished:
        game.act("resign", side="german")
    return game


def stored_before_a_restart(game):
    """Return a game host that has this game only in its store, and the game's id."""
    game_host, _ = hosting()
    created, _ = start(game_host, game, g="me", a="me")
    return hosting(game_host.store)[0], created.id


async def with_passes(work):
    """Return what the work gives, and how often the event loop was free for others meanwhile."""
    task, passes = asyncio.ensure_future(work), 0
    while not task.done():
        await asyncio.sleep(0)
        passes += 1
    return task.result(), passes


def test_loading_the_largest_game_lists_no_moves(monkeypatch):
    game_host, _ = hosting()
    sides = [NewSeat(GERMANS, "me"), NewSeat(ALLIES, "me")]
    created = seats.create(game_host, immelmann.new_game(largest_game()), sides)
    for name in ("legal", "moves", "preview"):
        monkeypatch.setattr(Referee, name, lambda *_: pytest.fail("loading listed moves"))
    restarted, _ = hosting(game_host.store)
    asyncio.run(restarted.load(created.id))
    assert list(seats.identify(restarted, created.id, None).game.waiting) == GERMANS


def test_loading_pauses_at_each_step_and_is_done_once_for_all_who_ask():
    game_host, game_id = stored_before_a_restart(game := long_game())
    reads, read = [], game_host.store.steps
    game_host.store.steps = lambda game_id: reads.append(game_id) or read(game_id)

    async def ask_twice():
        await asyncio.gather(game_host.load(game_id), game_host.load(game_id))

    assert asyncio.run(with_passes(ask_twice()))[1] >= STEPS
    assert game_host.find(game_id).game.view("g") == game.view("g") and reads == [game_id]


async def half_loaded(game_host, game_id):
    loading = asyncio.create_task(game_host.load(game_id))
    for _ in range(STEPS // 2):
        await asyncio.sleep(0)
    assert not loading.done()
    return loading


def test_an_order_that_is_given_during_a_load_is_not_lost():
    game_host, game_id = stored_before_a_restart(long_game())

    async def play():
        loading = await half_loaded(game_host, game_id)
        give(seats.Caller(game_host, game_id, 0, False), "g", "F8")
        await loading

    asyncio.run(play())
    assert game_host.find(game_id).game.waiting == {"a": "move"}


def test_a_game_that_is_deleted_during_its_load_does_not_come_back():
    game_host, game_id = stored_before_a_restart(long_game())

    async def play():
        loading = await half_loaded(game_host, game_id)
        game_host.store.delete(game_id)
        await loading

    with pytest.raises(NotFound):
        asyncio.run(play())


def test_a_deletion_pauses_between_writes_and_one_that_was_cut_short_can_be_finished(tmp_path):
    with closing(SqliteStore(tmp_path)) as store:
        game_host, _ = hosting(store)
        created, other = (start(game_host, long_game(), g="me", a="me")[0] for _ in range(2))
        next(seats.deleting(game_host, created.id, created.host))
        assert 0 < len(list(store.steps(created.id))) < STEPS
        restarted, _ = hosting(store)
        with pytest.raises(Damaged):
            restarted.find(created.id)
        finish(seats.deleting(restarted, created.id, created.host))
        assert store.missing([created.id, other.id]) == {created.id}
        assert len(restarted.find(other.id).game.record.steps) >= STEPS


def test_a_download_pauses_at_each_step_and_is_the_whole_record():
    game = long_game(finished=True)
    content, passes = asyncio.run(with_passes(downloaded(start(hosting()[0], game, g="me", a="me")[1])))
    assert content == msgspec.json.encode(game.record) and passes >= STEPS


def test_quick_slices_share_a_pause(monkeypatch):
    monkeypatch.setattr(work, "_SECONDS_BETWEEN_PAUSES", 3600)
    game_host, game_id = stored_before_a_restart(game := long_game(finished=True))
    assert asyncio.run(with_passes(game_host.load(game_id)))[1] < 10
    content, passes = asyncio.run(with_passes(downloaded(seats.identify(game_host, game_id, None))))
    assert json.loads(content)["steps"] == json.loads(msgspec.json.encode(game.record.steps)) and passes < 10


@pytest.mark.parametrize(("playing", "rests"), [(False, 0), (True, 10)])
def test_long_work_rests_only_while_someone_is_playing(monkeypatch, playing, rests):
    game_host, sleeps, sleep = hosting()[0], [], asyncio.sleep
    created, _ = start(game_host, fight(), g="me", a="me")
    monkeypatch.setattr(work, "_SECONDS_BUSY", 3600)
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: sleeps.append(seconds) or sleep(0))

    async def slices_after_a_change():
        game_host.work = work.WorkQueues(runner=None)
        if playing:
            with game_host.changing(created.id) as hosted:
                hosted.game.announce("Someone is playing.")
        await game_host.work.in_slices(None for _ in range(work._PAUSES_OF_LONG_WORK + 10))

    asyncio.run(slices_after_a_change())
    assert len([seconds for seconds in sleeps if seconds]) == rests


def test_a_long_log_is_sent_whole_with_pauses(monkeypatch):
    monkeypatch.setattr(long_views, "EVENTS_A_SLICE", 7)
    game_host, _ = hosting()
    _, caller = start(game_host, game := long_game(), g="me", a="me")
    message, passes = asyncio.run(with_passes(game_host.work.in_slices(Updates().next_message(caller))))
    assert json.loads(message)["log"] == game.view("g")["log"] and passes >= STEPS // 7


def test_a_stored_game_that_cannot_go_on_is_damaged():
    game = long_game()
    last = game.record.steps[-1]
    game_host, _ = hosting()
    created, _ = start(game_host, game, g="me", a="me")
    game.record.steps[-1] = replace(last, state=replace(last.state, asked=()))
    game_host.store.add("other", game.record, game_host.store.summary(created.id), {})
    with pytest.raises(Damaged, match=f"step {STEPS - 1}: nobody is to move"):
        game_host.find("other")


def test_an_upload_pauses_at_each_step_and_is_stored_whole():
    (game_host, _), game = hosting(), long_game(finished=True)
    answer, passes = asyncio.run(
        with_passes(replays.host_record(game_host, msgspec.json.encode(game.record)))
    )
    stored = hosting(game_host.store)[0].find(answer["created"].id).game
    assert stored.view("g") == game.view("g") and len(stored.record.steps) == STEPS + 1 and passes >= STEPS


def test_an_upload_that_cannot_be_stored_whole_leaves_nothing():
    game_host, _ = hosting()
    game_host.store.full = True
    with pytest.raises(OSError, match="full"):
        asyncio.run(replays.host_record(game_host, msgspec.json.encode(long_game(finished=True).record)))
    assert not game_host.store.games


def test_long_games_make_room_in_memory_for_each_other(monkeypatch):
    monkeypatch.setattr(game_host_module, "SIZE_IN_MEMORY", 3 * STEPS)  # One duel's size is twice its steps.
    game_host, _ = hosting()
    _, first = start(game_host, long_game(), g="me", a="me")
    hosted = first.hosted
    start(game_host, fight(), g="me", a="me")
    assert first.hosted is hosted
    start(game_host, long_game(), g="me", a="me")
    assert first.hosted is not hosted


def test_the_chances_from_the_starts_of_turns_are_those_of_the_whole_record():
    game = fight()
    for aircraft in "gaga":
        game.play(aircraft, "F8")
    game.act("resign", side="german")
    found = asyncio.run(hints_and_debrief.chances(start(hosting()[0], game, g="me", a="me")[1]))["chances"]
    assert found == debrief.chances(game) and [each["turn"] for each in found] == [1, 2, 3, 4]
