"""Notices go to a real SMTP server and a real webhook, both on loopback."""

import asyncio
import email
import email.policy
import json
import socket
import sqlite3
import threading
import time
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from aiosmtpd.controller import Controller

from immelmann import InputError, new_game
from immelmann.club import outbox
from immelmann.database.games import FILE_NAME
from immelmann.server import notices
from tests.club.clubs import EASY_KILL, Club, club_in_process
from tests.rules.patrol import patrols
from tests.server.tables import Table
from tools.serving import serving

SEATS = {"a": "Anne", "g": "Bert"}


class Service:
    """Keeps what it has taken. It refuses while it is `failing`, and answers only once it is `awake`."""

    def __init__(self):
        self.taken, self.calls, self.failing, self.awake = [], 0, False, threading.Event()
        self.awake.set()

    def take(self, message):
        self.calls += 1
        self.awake.wait(60)
        if self.failing:
            return False
        self.taken.append(message)
        return True

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        notice = {"to": envelope.rcpt_tos, "title": message["subject"], "message": message.get_content()}
        is_taken = await asyncio.to_thread(self.take, notice | {"type": message.get_content_type()})
        return "250 OK" if is_taken else "451 Try later"


@pytest.fixture
def mail():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    service = Service()
    service.url = f"mailto://127.0.0.1:{port}?from=club@example.org&to=owner@example.org"
    controller = Controller(service, hostname="127.0.0.1", port=port, server_hostname="localhost")
    controller.start()
    yield service
    service.awake.set()
    controller.stop()


@pytest.fixture
def chat():
    service = Service()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            is_taken = service.take(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            self.send_response(200 if is_taken else 503)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        service.url = f"json://127.0.0.1:{server.server_port}/club"
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield service
        service.awake.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def quick_and_direct(monkeypatch):
    monkeypatch.setattr(notices, "SECONDS_BETWEEN_LOOKS", 0.01)
    monkeypatch.setattr(outbox, "FIRST_WAIT", 0.02)
    monkeypatch.setattr(outbox, "LONGEST_WAIT", 0.1)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline, "it has not happened"
        time.sleep(0.01)


def in_outbox(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        return database.execute("SELECT count(*) FROM outbox").fetchone()[0]


def with_addresses(http):
    club = Club(http)
    for name in SEATS.values():
        club.post("/me", name, mail=f"{name.lower()}+club@example.org")
    return club


@contextmanager
def notifying(folder, mail, chat):
    services = notices.read_services(mail.url, [chat.url])
    with club_in_process(folder, notice_services=services, local_address="http://127.0.0.1:1917") as http:
        yield with_addresses(http)


def play_and_count_turns(game, orders=100):
    """Play, and return the member who is newly waited for after each order that was not his own."""
    waiting = game.get().json()["waiting"]
    turns = [SEATS[each] for each in waiting]
    while waiting and (orders := orders - 1) >= 0:
        mover, before = next(iter(waiting)), waiting
        waiting = game.answer(mover).json()["waiting"]
        turns += [SEATS[each] for each in waiting if each != mover and each not in before]
    return turns


def called(service):
    return [each["message"].split(",")[0] for each in service.taken if each["title"].startswith("Your move")]


@pytest.mark.parametrize("trouble", ["none", "failing", "hanging"])
def test_each_turn_is_announced_once_and_no_order_waits_for_a_service(tmp_path, mail, chat, trouble):
    for service in (mail, chat):
        service.failing = trouble == "failing"
        if trouble == "hanging":
            service.awake.clear()
    with notifying(tmp_path, mail, chat) as club:
        game = club.start(SEATS, days=2)
        until(lambda: mail.calls and chat.calls)
        game.post("host", "/actions", action="chat", text="This begins nobody's turn")
        turns = play_and_count_turns(game)
        if trouble != "none":
            until(lambda: trouble == "hanging" or min(mail.calls, chat.calls) > 2 * len(turns))
            assert mail.taken == chat.taken == []
        game.post("a", "/actions", action="chat", text="Thanks")
        for service in (mail, chat):
            service.failing = False
            service.awake.set()
        until(lambda: not in_outbox(tmp_path))
    assert len(turns) >= 2 and sorted(called(mail)) == sorted(called(chat)) == sorted(turns)
    assert (len(mail.taken), len(chat.taken)) == (len(turns) + 2, len(turns) + 1)
    for notice in mail.taken:
        assert notice["to"] in (["anne+club@example.org"], ["bert+club@example.org"])
    for notice in (*mail.taken, *chat.taken):
        assert f"http://127.0.0.1:1917/games/{game.id}" in notice["message"] and "#" not in notice["message"]
        assert not any(secret in str(notice) for secret in club.secrets.values())


def test_one_service_that_hangs_holds_up_no_other(tmp_path, mail, chat):
    mail.awake.clear()
    with notifying(tmp_path, mail, chat) as club:
        turns = play_and_count_turns(club.start(SEATS, days=1), orders=3)
        until(lambda: called(chat) == turns)
    assert not mail.taken


def test_a_live_game_and_a_member_who_opts_out_get_no_notice(tmp_path, mail, chat):
    with notifying(tmp_path, mail, chat) as club:
        club.start(SEATS).play_to_the_end()
        club.post("/me", "Bert", mail="bert@example.org", notices=False)
        turns = play_and_count_turns(club.start(SEATS, days=1))
        until(lambda: not in_outbox(tmp_path))
    assert "Bert" in turns and called(mail) == called(chat) == ["Anne"] * turns.count("Anne")
    assert {each["to"][0] for each in mail.taken} == {"anne+club@example.org"}


def test_a_member_with_two_seats_is_called_once_and_never_after_his_own_order(tmp_path, mail, chat):
    with notifying(tmp_path, mail, chat) as club:
        club.post("/sign-in", None, secret=club.secrets["Anne"])
        table = Table(club.http, playing=patrols.scenario(), deadline_days=1)
        (first,) = table.get().json()["waiting"]
        assert table.order(first, "F6").json()["waiting"].keys() == {"a", "g"} - {first}
        # In this game a side's aircraft are all waited for at once.
        flight = new_game("circus-over-cambrai").setup.sides
        table = Table(club.http, dict.fromkeys(flight, "me"), "circus-over-cambrai", deadline_days=1)
        assert len(table.get().json()["waiting"]) > 1
        until(lambda: not in_outbox(tmp_path))
    assert called(mail) == called(chat) == ["Anne"] * 2


def test_a_title_stays_text(tmp_path, mail, chat):
    title = "<b>Café</b> @everyone\nBcc: eve@example.org"
    with notifying(tmp_path, mail, chat) as club:
        club.start(SEATS, EASY_KILL | {"title": title}, days=1)
        until(lambda: not in_outbox(tmp_path))
    (sent,) = mail.taken
    assert (sent["title"], sent["type"]) == (f"Your move: {title}".replace("\n", " "), "text/plain")
    assert len(sent["to"]) == 1 and "@" not in chat.taken[0]["title"] + chat.taken[0]["message"]


def test_an_order_whose_notice_cannot_be_written_is_not_played(tmp_path, mail, chat, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with notifying(tmp_path, mail, chat) as club:
        game = club.start(SEATS, days=1)
        monkeypatch.setattr(outbox, "announce_end", full)
        assert game.post("a", "/actions", action="resign").status_code == 503
        assert game.get().json()["outcome"] is None


@pytest.mark.parametrize("kills", [1, pytest.param(8, marks=pytest.mark.slow)])
def test_a_kill_of_the_server_loses_no_notice(tmp_path, mail, chat, kills):
    options, club, turns = ["--mail", mail.url, "--webhook", chat.url], None, []
    for _ in range(kills):
        mail.awake.clear()
        chat.failing = True
        with serving(tmp_path, options=options) as server:
            with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as http:
                club = club or with_addresses(http)
                club.http, calls = http, mail.calls
                turns += play_and_count_turns(club.start(SEATS, days=1), orders=3)
                until(lambda calls=calls: mail.calls > calls)
            server.process.kill()
    mail.awake.set()
    chat.failing = False
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        database.execute("UPDATE outbox SET next_try = 0")
    with club_in_process(tmp_path, notice_services=notices.read_services(mail.url, [chat.url])):
        until(lambda: not in_outbox(tmp_path))
    assert sorted(called(chat)) == sorted(turns)
    assert all(turns.count(name) <= called(mail).count(name) <= turns.count(name) + kills for name in turns)


@pytest.mark.parametrize(
    ("mail_url", "webhook"), [("json://127.0.0.1", ""), ("", "nothing://hunter2@127.0.0.1")]
)
def test_a_url_that_apprise_cannot_use_is_refused_without_being_repeated(mail_url, webhook):
    with pytest.raises(InputError, match="Apprise cannot use") as error:
        notices.read_services(mail_url, [webhook] if webhook else [])
    assert "127.0.0.1" not in str(error.value)
