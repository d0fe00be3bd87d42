"""Games are listed and deleted, and damage to the database stays in the game that it struck."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from litestar.exceptions import WebSocketDisconnect

from immelmann import InputError
from immelmann.database.games import FILE_NAME, SqliteStore
from immelmann.hosting import game_host
from immelmann.hosting.errors import NotFound
from immelmann.hosting.hosted_game import Change
from tests.cli.commands import run
from tests.server.squadrons import Squadron, office_in_process
from tests.server.tables import Table, in_process
from tools.serving import serving

TABLES = ["games", "steps", "keys", "standings", "chat"]
DUEL = {"scenario": "pup-v-albatros", "seats": [{"aircraft": ["pup", "albatros"], "player": "me"}]}


def rows(folder, game_id):
    """Return every row that the database holds of a game."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        found = [row for table in TABLES for row in database.execute(f"SELECT * FROM {table}")]
    return [row for row in found if row[0] == game_id]


def listed(folder):
    return {game["id"]: game for game in json.loads(run("games", "--json", "--data", folder).stdout)}


def delete(table):
    return table.post(table.created["host"], "/delete")


def test_the_server_owner_lists_games_and_deletes_all_that_he_names_or_none(tmp_path):
    assert listed(tmp_path) == {} and not list(tmp_path.iterdir())
    assert run("games", "--data", tmp_path / "mistyped").exit_code == 2
    with in_process(tmp_path) as http:
        tables = [Table(http) for _ in range(3)]
        tables[0].post("g", "/actions", action="resign")
    finished, first, second = (table.created["id"] for table in tables)
    statuses = [(game_id, game["status"]) for game_id, game in listed(tmp_path).items()]
    assert statuses == [(first, "in play"), (second, "in play"), (finished, "finished")]
    line = run("games", "--data", tmp_path).stdout.splitlines()[1]
    assert line.startswith(first) and line.endswith("in play      1  Richthofen's War")
    refused = run("games", "delete", first, "nonesuch", "--data", tmp_path)
    assert refused.exit_code == 2 and "'nonesuch'" in refused.stderr and len(listed(tmp_path)) == 3
    assert run("games", "--data", tmp_path, "delete", first, finished, first).exit_code == 0
    assert list(listed(tmp_path)) == [second]


def test_the_server_owner_lists_careers_and_deletes_them_while_they_are_served(tmp_path):
    def careers():
        found = json.loads(run("careers", "--json", "--data", tmp_path).stdout)
        return [(each["id"], each["pilot"], each["status"], each["sorties"]) for each in found]

    assert careers() == []
    with office_in_process(tmp_path) as http:
        flying, idle, damaged = Squadron(http), Squadron(http, name="Tom Brown"), Squadron(http)
        sortie = flying.take_off()
        ids = [each.key["id"] for each in (idle, damaged, flying)]
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
            database.execute("UPDATE careers SET content = x'00' WHERE id = ?", [ids[1]])
        assert careers() == [
            (ids[0], "2nd Lieutenant Tom Brown", "serving", 0),
            (ids[1], None, "damaged", None),
            (ids[2], "2nd Lieutenant Albert Hartley", "in the air", 0),
        ]
        line = run("careers", "--data", tmp_path).stdout.splitlines()[1]
        assert line.split()[2:] == ["serving", "0", "2nd", "Lieutenant", "Tom", "Brown"]
        refused = run("careers", "delete", ids[0], "nonesuch", "--data", tmp_path)
        assert refused.exit_code == 2 and "'nonesuch'" in refused.stderr and len(careers()) == 3
        assert sortie.id in listed(tmp_path)
        assert run("careers", "delete", *ids[1:], "--data", tmp_path).exit_code == 0
        assert (flying.get().status_code, idle.get().status_code) == (404, 200)
    assert len(careers()) == 1 and listed(tmp_path) == {}


def test_a_game_from_the_first_database_is_listed_with_its_title(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "stored" / "database-1.sqlite3", tmp_path / FILE_NAME)
    (game,) = listed(tmp_path).values()
    assert (game["status"], game["turn"]) == ("in play", 1) and "Albatros" in game["title"]


@pytest.mark.parametrize("by", ["the organiser", "the server owner"])
def test_a_deleted_game_leaves_no_row_and_its_pages_are_told(tmp_path, by):
    with in_process(tmp_path) as http:
        table, other = Table(http), Table(http)
        game_id = table.created["id"]
        table.post("g", "/actions", action="chat", text="Contact!")
        with http.websocket_connect(f"ws://127.0.0.1/ui/games/{game_id}/live") as socket:
            socket.send_json({"token": table.tokens["a"]})
            socket.receive_json()
            if by == "the organiser":
                assert delete(table).json() == {"id": game_id}
            else:
                assert run("games", "delete", game_id, "--data", tmp_path).exit_code == 0
            with pytest.raises(WebSocketDisconnect) as closed:
                socket.receive_json(timeout=10)
        assert closed.value.code == 4404
        answers = table.get(), table.order("g", "F8", "g.1"), delete(table), http.get(f"/games/{game_id}")
        assert [answer.status_code for answer in answers] == [404] * 4
        assert other.order("g", "F8").status_code == 200
    assert rows(tmp_path, game_id) == []


def test_a_write_that_follows_a_deletion_does_not_bring_the_game_back(tmp_path):
    with in_process(tmp_path) as http:
        game_id = Table(http).created["id"]
    with closing(SqliteStore(tmp_path)) as store:
        record, summary = store.record(game_id), store.summary(game_id)
        run("games", "delete", game_id, "--data", tmp_path)
        with pytest.raises(NotFound):
            store.update(game_id, Change(record, 0, summary, [], {}))
        with pytest.raises(NotFound):
            store.update_summary(game_id, summary)
    assert rows(tmp_path, game_id) == []


def test_only_its_own_organiser_deletes_a_game(http):
    table, other = Table(http, {"g": "me", "a": "friend"}), Table(http)
    callers = [None, other.created["host"], "g", table.created["invites"][0]]
    assert [table.post(caller, "/delete").status_code for caller in callers] == [401, 401, 403, 403]
    assert table.get().status_code == 200


@pytest.mark.parametrize("limit", ["MOST_GAMES", "MOST_IN_PLAY"])
def test_deleting_a_game_makes_room_for_exactly_one_more(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(game_host, limit, 2)
    with in_process(tmp_path) as http:
        oldest, _ = Table(http), Table(http)
        message = http.post("/api/games", json=DUEL).json()["message"]
        assert "delete a game that you organise" in message and "immelmann games delete" in message
        delete(oldest)
        assert [http.post("/api/games", json=DUEL).status_code for _ in range(2)] == [201, 429]


DAMAGE = {
    "summary cut short": "UPDATE standings SET standing = substr(standing, 1, 20) WHERE game = ?",
    "summary missing": "DELETE FROM standings WHERE game = ?",
    "middle step missing": "DELETE FROM steps WHERE game = ? AND number = 1",
    "last step missing": "DELETE FROM steps WHERE game = ? AND number = 2",
    "step cut short": "UPDATE steps SET step = substr(step, 1, 20) WHERE game = ? AND number = 1",
    "state emptied": """UPDATE steps SET step = '{"events": [], "state": {}}' WHERE game = ?""",
    "head cut short": "UPDATE games SET head = substr(head, 1, 20) WHERE id = ?",
}


def test_each_damaged_game_alone_is_called_damaged_and_loses_no_more_and_can_be_deleted(tmp_path):
    with in_process(tmp_path) as http:
        sound, struck = Table(http), {name: Table(http) for name in DAMAGE}
        for table in struck.values():
            assert table.order("g", "F8").is_success and table.order("a", "F8").is_success
    ids = {name: table.created["id"] for name, table in struck.items()}
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        for name, statement in DAMAGE.items():
            assert database.execute(statement, (ids[name],)).rowcount
    # The lists read no step, so they know of damage inside one only when the game has been opened.
    plain_to_see = {ids[name] for name in list(DAMAGE)[:4]}
    assert {key for key, game in listed(tmp_path).items() if game["status"] == "damaged"} == plain_to_see
    with in_process(tmp_path) as http:

        def called_damaged():
            asked = [sound.created["id"], *ids.values()]
            standings = http.get("/ui/standings", params={"ids": ",".join(asked)}).json()
            assert list(standings) == asked
            return {key for key, standing in standings.items() if "damaged" in standing}

        assert called_damaged() == plain_to_see
        for name, table in struck.items():
            table.http, before = http, rows(tmp_path, ids[name])
            for answer in (table.get("g"), table.post("g", "/actions", action="chat", text="Anyone?")):
                assert (answer.status_code, answer.json()["code"]) == (422, "damaged_game"), name
            assert "This game is damaged" in http.get(f"/games/{ids[name]}").text
            assert rows(tmp_path, ids[name]) == before
        assert called_damaged() == set(ids.values())
        assert all(delete(table).is_success for table in struck.values())
        sound.http = http
        assert sound.order("g", "F8").is_success
    assert list(listed(tmp_path)) == [sound.created["id"]]


def test_an_emptied_database_is_refused_and_the_log_beside_it_is_kept(tmp_path):
    files = {FILE_NAME: b"", f"{FILE_NAME}-wal": b"the latest orders"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=r"is damaged.*Restore a backup"):
        in_process(tmp_path)
    for command in (["games"], ["backup", tmp_path / "copy"]):
        assert "is damaged" in run(*command, "--data", tmp_path).stderr
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_a_backup_onto_a_full_disk_leaves_no_file_and_can_be_tried_again(tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "copies").mkdir()
    command = "backup", tmp_path / "copies" / "copy.sqlite3", "--data", tmp_path
    with in_process(tmp_path) as http:
        Table(http)
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, usual[1]))
        try:
            failed = run(*command)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert failed.exit_code == 2 and "no backup was made" in failed.stderr
    assert not list((tmp_path / "copies").iterdir())
    assert run(*command).exit_code == 0
    assert [path.name for path in (tmp_path / "copies").iterdir()] == ["copy.sqlite3"]


def test_a_commit_waits_for_the_drive_even_on_macos(tmp_path):
    with closing(SqliteStore(tmp_path)) as store:
        settings = [store._db.execute(f"PRAGMA {name}").fetchone() for name in ("fullfsync", "synchronous")]
    assert settings == [(1,), (2,)]


def test_a_server_starts_in_a_folder_whose_name_the_terminal_cannot_show(tmp_path):
    with serving(tmp_path / "Łukasz", env=os.environ | {"PYTHONIOENCODING": "cp1252"}) as server:
        assert "?ukasz" in server.process.stdout.readline()
