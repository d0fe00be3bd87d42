"""Times the club's pages with 200 members, 5,000 pilots and 10,000 games, against those of a new club.

The new club has 6 members, 30 pilots and the 3 games of its first evening. Two real servers are asked in
turns, by the secretary. A page's requests are its HTML and all that its script then asks for, one after
another. In Chromium, its time runs from the start of the visit until its content has been painted.
"""

import argparse
import datetime
import itertools
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

import httpx
from msgspec.structs import replace
from playwright.sync_api import Page, sync_playwright

import immelmann
from benchmarks.report import Report
from immelmann.careers.pilots import Nation
from immelmann.club import events, members, minutes, refereed, results, roster, settings
from immelmann.club.fliers import Flier
from immelmann.club.rows import Database, new_id
from immelmann.club.store import ClubStore
from immelmann.game.game import Game
from immelmann.hosting.chat import Chat
from immelmann.hosting.clocks import Clocks
from immelmann.hosting.hosted_game import HostedGame, Key
from tools import chrome
from tools.serving import serving

MOST_TIMES_AS_LONG = 2
SCENARIO = "formation-patrol"
PAGES = {
    "Club": ("/club", "/games", "/deals", "/events", "/results", "/aces"),
    "Roster": ("/club/roster", "/members", "/pilots"),
    "A member's pilots": ("/club/roster#{member}", "/members", "/pilots?of={member}"),
    "A pilot": ("/club/pilots/{pilot}", "/pilots/{pilot}", "/pilots/{pilot}/log", "/members"),
    "Standings": ("/club/standings", "/events", "/standings", "/ladder", "/aces", "/results"),
    "An event": (
        "/club/events/{event}",
        "/events",
        "/events/{event}",
        *(f"/{each}?event={{event}}" for each in ("standings", "ladder", "aces", "results")),
    ),
    "A report": ("/club/results/{result}", "/results/{result}", "/events"),
    "Members": ("/club/members", "/members"),
    "Tonight": ("/club/tonight", "/members", "/events"),
    "Enter a game": ("/club/table", "/members", "/events", "/deals", "/members/{member}/fit-pilots"),
    "Minutes": ("/club/minutes", "/minutes"),
    "Me, with the seats that Play asks for": ("/club/me", "/seats"),
}
UNTIL_PAINTED = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    while (!document.querySelector("#desk > *")) await frame();
    await frame();
    return performance.now() / 1000;
}"""


class Size(NamedTuple):
    members: int
    pilots: int
    games: int
    events: int


NEW, OLD = Size(6, 30, 3, 1), Size(200, 5000, 10_000, 40)


def finished_game(seed: int) -> Game:
    game, bot = immelmann.new_game(SCENARIO, ["indy"], seed=seed), immelmann.bot("veteran", seed)
    while game.waiting:
        aircraft = next(iter(game.waiting))
        game.play(aircraft, bot.choose(game.view(aircraft), aircraft))
    return game


def add_people(db: Database, size: Size) -> dict[str, dict[Nation, list[str]]]:
    """Add the members and their pilots, and return the pilots' ids by member and nation."""
    secretary = members.named(db, "The secretary")
    assert secretary
    people = [secretary, *(members.add(db, f"Member {number}") for number in range(1, size.members))]
    pilots: dict[str, dict[Nation, list[str]]] = {each.id: {"british": [], "german": []} for each in people}
    for number, member in zip(range(size.pilots), itertools.cycle(people)):
        nation: Nation = "german" if number // size.members % 2 else "british"
        pilot = replace(roster.recruit(db, member.id, nation), missions=number % 20, kills=number % 7)
        pilots[member.id][nation].append(roster.add(db, member.id, pilot).id)
        minutes.write(db, secretary.name, f"enlisted {pilot.name} for {member.name}")
    return pilots


def fill(folder: Path, size: Size, played: Sequence[Game]) -> dict[str, str]:
    """Make a club, and return its secretary's secret and the ids that the pages are about.

    Each game is one of those that were played, with other members in it. Only its last step is stored.
    """
    luck = random.Random(1)
    with closing(ClubStore(folder)) as store, store.changing() as db:
        link = settings.found_club(db, "The club", "The secretary")
        pilots = add_people(db, size)
        seasons = [events.add(db, events.EventTerms(f"Season {n}"), "").id for n in range(size.events)]
        first_day = datetime.date.today() - datetime.timedelta(days=size.games)
        for number, game in zip(range(size.games), itertools.cycle(played)):
            entries, game_id, seats = game.setup.scenario.aircraft, new_id(), []
            for entry, member in zip(entries, luck.sample(list(pilots), len(entries)), strict=True):
                nation: Nation = "german" if entry.side == "german" else "british"
                pilot = luck.choice(pilots[member][nation])
                seats.append(Flier(aircraft=entry.id, nation=nation, member=member, pilot=pilot))
            keys = {new_id(): Key("seat", seat, "", each.member) for seat, each in enumerate(seats)}
            short = Game(game.setup, replace(game.record, steps=game.record.steps[-1:]))
            hosted = HostedGame(short, 0, keys.values(), Chat((), float), Clocks(short, float, {}))
            store.add(game_id, short.record, hosted.summary(), keys)
            season = seasons[number * size.events // size.games]
            result = refereed.result_of(db, game_id, game, refereed.ClubGame(season, None, tuple(seats)))
            day = first_day + datetime.timedelta(days=number)
            results.add(db, replace(result, played=day), refereed.flights_of(game))
    about = {"member": link.member, "pilot": pilot, "event": seasons[-1], "result": game_id}
    return about | {"secret": link.secret}


class Visitor:
    """Visits one club's pages as its secretary."""

    def __init__(self, http: httpx.Client, tab: Page, about: dict[str, str]) -> None:
        self.http, self._tab, self.about = http, tab, about
        http.headers["Authorization"] = f"Bearer {about['secret']}"
        tab.goto(f"{members.SIGN_IN_PAGE}#{about['secret']}")
        tab.wait_for_url("**/club")

    def requests(self, page: Sequence[str]) -> float:
        html, *requests = page
        began = time.perf_counter()
        for path in (html, "/api/club", *(f"/api/club{each}" for each in requests)):
            self.http.get(path.format(**self.about)).raise_for_status()
        seconds = time.perf_counter() - began
        time.sleep(0.01)  # A server takes only so many requests a second.
        return seconds

    def in_chromium(self, page: Sequence[str]) -> float:
        self._tab.goto("about:blank")
        self._tab.goto(page[0].format(**self.about), wait_until="commit")
        return float(self._tab.evaluate(UNTIL_PAINTED))


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=40, help="of each page's requests; a fifth in Chromium")
    runs, report = parser.parse_args(arguments).runs, Report()
    played = [finished_game(seed) for seed in range(3)]
    with tempfile.TemporaryDirectory() as temporary, ExitStack() as stack:
        browser, visitors = chrome.launch(stack.enter_context(sync_playwright()), "--disable-gpu"), []
        for size in (NEW, OLD):
            about = fill(folder := Path(temporary, str(size.games)), size, played)
            url = stack.enter_context(serving(folder)).url
            http = stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=60))
            visitors.append(Visitor(http, browser.new_page(base_url=url), about))
        measures = [("requests", Visitor.requests, runs), ("Chromium", Visitor.in_chromium, 1 + runs // 5)]
        for how, measure, times in measures:
            for name, page in PAGES.items():
                seconds = [[measure(each, page) for each in visitors] for _ in range(times)]
                new, old = (statistics.median(each) for each in zip(*seconds, strict=True))
                label = f"{name}, {how}, {1000 * old:.0f} ms against {1000 * new:.0f}"
                report.at_most(label, old / new, MOST_TIMES_AS_LONG, "times")
        began, path = time.perf_counter(), f"/api/club/results/{about['result']}/delete"
        http.post(path, json={"reason": "A trial"}).raise_for_status()
        print(f"Striking out a result, which rates every game again: {time.perf_counter() - began:.1f} s")
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
