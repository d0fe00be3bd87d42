"""The browser edition's store and its backups, which are plain Python and need no browser."""

import asyncio
import io
import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from immelmann.browser import backup, storage_routes
from immelmann.browser.storage import open_store
from immelmann.database import games as database
from immelmann.database.games import FILE_NAME
from immelmann.routes.dispatch import Request, respond
from immelmann.routes.every_route import ROUTES
from immelmann.routes.listeners import Listeners
from immelmann.routes.services import Services
from tests.hosting.stand_ins import hosting

PAGE = {"immelmann.name": "Albert", "immelmann.school.passed": '["first"]'}


class Browser:
    """One browser's store, with the routes over it. One person flies both sides of each game."""

    def __init__(self, folder):
        self.store = open_store(folder)
        self.services = Services(hosting(self.store)[0], Listeners(), None)

    def send(self, address, body=None, token=None):
        content = json.dumps(body).encode() if isinstance(body, dict) else body or b""
        request = Request("GET" if body is None else "POST", address, content, token)
        return asyncio.run(respond(self.services, request, [*storage_routes.routes, *ROUTES]))

    def ask(self, *request, **more):
        response = self.send(*request, **more)
        assert response.status < 300, response.body
        return json.loads(response.body)

    def start(self):
        seats = [{"aircraft": ["pup", "albatros"], "player": "me"}]
        return self.ask("/api/games", {"scenario": "pup-v-albatros", "seats": seats})

    def view(self, game):
        return self.ask(f"/api/games/{game['id']}", token=game["tokens"][0])

    def try_to_move(self, game, choice=0):
        address, token = f"/api/games/{game['id']}", game["tokens"][0]
        aircraft, decision = next(iter(self.view(game)["decisions"].items()))
        order = self.ask(f"{address}/legal?aircraft={aircraft}&limit=2", token=token)["orders"][choice]
        return self.send(
            f"{address}/orders", {"aircraft": aircraft, "order": order, "decision": decision["id"]}, token
        )

    def move(self, game, choice=0):
        assert self.try_to_move(game, choice).status == 200

    def save(self):
        return self.send("/ui/storage/save", {"page": PAGE}).body

    def restore(self, file):
        return {how: ids for how, ids in self.ask("/ui/storage/restore", file)["games"].items() if ids}

    def dump(self):
        return sorted(self.store.connection.iterdump())

    def fill_up(self):
        self.store.connection.execute("PRAGMA max_page_count=1")


@pytest.fixture
def new_browser(tmp_path):
    made = []

    def new():
        made.append(Browser(tmp_path / str(len(made))))
        return made[-1]

    yield new
    for each in made:
        each.store.close()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Give a game in which one move has been made, and a backup of it."""
    browser = Browser(tmp_path_factory.mktemp("saved"))
    with closing(browser.store):
        game = browser.start()
        browser.move(game)
        return game, browser.save()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_contents(file, **changes):
    archive = zipfile.ZipFile(io.BytesIO(file))
    contents = json.loads(archive.read("contents.json")) | changes
    return zipped({"contents.json": json.dumps(contents), FILE_NAME: archive.read(FILE_NAME)})


def with_database(file, change):
    archive = zipfile.ZipFile(io.BytesIO(file))
    return zipped(
        {"contents.json": archive.read("contents.json"), FILE_NAME: change(archive.read(FILE_NAME))}
    )


def after_script(file, script):
    def change(content):
        with closing(sqlite3.connect(":memory:")) as changed:
            changed.deserialize(content)
            changed.executescript(script)
            return changed.serialize()

    return with_database(file, change)


def test_a_backup_brings_everything_to_an_empty_browser(new_browser):
    first, second = new_browser(), new_browser()
    game = first.start()
    first.move(game)

    answer = second.ask("/ui/storage/restore", first.save())

    assert answer["games"]["added"] == [game["id"]]
    assert answer["page"] == PAGE
    assert second.dump() == first.dump()
    second.move(game)


def test_a_game_that_both_hold_keeps_whichever_has_been_played_further(new_browser, saved):
    game, early = saved
    ahead, behind = new_browser(), new_browser()
    ahead.restore(early)
    behind.restore(early)
    other = behind.start()
    ahead.move(game)
    further = ahead.view(game)
    assert behind.view(game) != further

    assert ahead.restore(early) == {"unchanged": [game["id"]]}
    assert behind.restore(ahead.save()) == {"updated": [game["id"]]}

    assert ahead.view(game) == behind.view(game) == further
    behind.move(other)


def test_a_game_that_was_played_on_differently_is_kept_both_ways_and_only_once(new_browser, saved):
    game, file = saved
    here, there = new_browser(), new_browser()
    for choice, browser in enumerate([here, there]):
        browser.restore(file)
        browser.move(game, choice)
    mine, theirs = here.view(game), there.view(game)
    assert mine["log"] != theirs["log"]

    copy = game | {"id": here.restore(there.save())["copied"][game["id"]]}

    assert here.view(game) == mine
    assert here.view(copy)["log"] == theirs["log"]
    assert here.restore(there.save()) == {"unchanged": [copy["id"]]}


BAD_FILES = {
    "empty": (lambda file: b"", "not a file that"),
    "a record": (lambda file: b'{"format": 1, "steps": []}', "record of one game"),
    "another zip": (lambda file: zipped({"letter.txt": "Dear Sir"}), "not a file that"),
    "another format": (lambda file: with_contents(file, format="other"), "not a file that"),
    "cut short": (lambda file: file[:-200], "damaged"),
    "one byte changed": (lambda file: file[:900] + bytes([file[900] ^ 1]) + file[901:], "damaged"),
    "later file": (lambda file: with_contents(file, version=2), "later release"),
    "later database": (lambda file: after_script(file, "PRAGMA user_version=999"), "later release"),
    "foreign key": (lambda file: with_contents(file, page={"other.site": ""}), "damaged"),
    "bad list": (lambda file: with_contents(file, page={"immelmann.games": "[null]"}), "damaged"),
    "bad shelf": (
        lambda file: with_contents(file, page={"immelmann.shelf": '{"scenarios": [{}]}'}),
        "damaged",
    ),
    "empty database": (lambda file: with_database(file, lambda _: b""), "damaged"),
    "torn database": (lambda file: with_database(file, lambda old: old[:8192].ljust(len(old))), "damaged"),
    "table missing": (lambda file: after_script(file, "DROP TABLE chat"), "damaged"),
    "a view": (lambda file: after_script(file, "CREATE VIEW extra AS SELECT 1"), "damaged"),
    "orphans": (lambda file: after_script(file, "DELETE FROM games"), "damaged"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_and_changes_nothing(new_browser, saved, kind):
    spoil, words = BAD_FILES[kind]
    browser = new_browser()
    before = browser.dump()

    response = browser.send("/ui/storage/restore", spoil(saved[1]))

    assert (response.status, json.loads(response.body)["code"]) == (400, "bad_backup")
    assert words in json.loads(response.body)["message"]
    assert browser.dump() == before


def test_a_file_that_unpacks_to_too_much_is_refused(new_browser, saved, monkeypatch):
    monkeypatch.setattr(backup, "MOST_DATABASE_BYTES", 2 * len(saved[1]))
    assert b"more than the limit" in new_browser().send("/ui/storage/restore", saved[1]).body


def test_a_backup_from_before_a_migration_is_restored_and_later_tables_are_merged(
    new_browser, saved, monkeypatch
):
    later = [*database.MIGRATIONS, "CREATE TABLE medals (name TEXT PRIMARY KEY, holder TEXT)"]
    for module in (database, backup):
        monkeypatch.setattr(module, "MIGRATIONS", later)
    here, there = new_browser(), new_browser()
    assert there.restore(saved[1]) == {"added": [saved[0]["id"]]}
    here.store.connection.executescript("INSERT INTO medals VALUES ('MC', 'here')")
    there.store.connection.executescript("INSERT INTO medals VALUES ('MC', 'there'), ('VC', 'there')")

    here.restore(there.save())

    assert dict(here.store.connection.execute("SELECT * FROM medals")) == {"MC": "here", "VC": "there"}


def test_full_storage_refuses_a_new_game_and_a_restore_whole_but_can_be_saved(new_browser, saved):
    browser = new_browser()
    before = browser.dump()
    browser.fill_up()

    seats = [{"aircraft": ["pup", "albatros"], "player": "me"}]
    for response in (
        browser.send("/api/games", {"scenario": "pup-v-albatros", "seats": seats}),
        browser.send("/ui/storage/restore", saved[1]),
    ):
        assert (response.status, json.loads(response.body)["code"]) == (503, "not_stored")
        assert b"storage is full" in response.body

    assert browser.dump() == before
    assert new_browser().restore(browser.save()) == {}


def test_a_game_that_the_page_has_lost_is_given_back_with_its_seat_and_nothing_is_written(new_browser):
    browser = new_browser()
    listed, lost = browser.start(), browser.start()
    before = browser.dump()

    (found,) = browser.ask("/ui/storage/unlisted", {"ids": [listed["id"]]})["games"]

    assert browser.dump() == before
    assert (found["id"], found["seats"][0]["aircraft"]) == (lost["id"], ["pup", "albatros"])
    browser.move({"id": found["id"], "tokens": [found["seats"][0]["token"]]})
    browser.ask(f"/api/games/{found['id']}/delete", {}, found["host"])


def test_a_lost_attempt_at_a_lesson_is_given_back_only_if_the_page_has_no_other(new_browser):
    browser = new_browser()
    lesson = browser.ask("/ui/school")["lessons"][0]["name"]
    first, second = (browser.ask("/ui/school", {"lesson": lesson}) for _ in range(2))

    assert browser.ask("/ui/storage/unlisted", {"ids": [first["id"]]})["games"] == []
    newest = browser.ask("/ui/storage/unlisted", {"ids": []})["games"][-1]
    assert (newest["id"], newest["lesson"]) == (second["id"], lesson)
