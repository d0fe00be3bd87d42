"""Write every picture in docs/pictures, from the manual's first game and a club's form in Chromium.

It needs Pillow, which `pip install -e ".[test,pictures]"` adds. The game itself is in `tools.pictured_game`.
"""

import io
import json
import tempfile
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from immelmann.core.data import Json
from immelmann.database.games import SqliteStore
from immelmann.game.record import Seat
from immelmann.hosting.chat import Chat
from immelmann.hosting.clocks import Clocks
from immelmann.hosting.hosted_game import HostedGame, Key
from tools import chrome
from tools.pictured_club import enter_a_burst
from tools.pictured_game import ENEMY, ENEMY_LEVEL, FILMED, ORDERS, PICTURED, PLAYER, after
from tools.serving import serving

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
WIDTH, HEIGHT, QUALITY = 1280, 800, 70
PHONE_WIDTH, PHONE_HEIGHT = 390, 844
FILM_SIZE, FILM_QUALITY = (1024, 640), 70
FRAME_MILLISECONDS, MOST_FRAMES = 80, 150
GAME_ID, TOKEN = "0" * 16, "0" * 32

# The page's clock does not drive the animations of its style sheets, so this moves them on by one frame.
_ADVANCE = """(milliseconds) => {
    for (const each of document.getAnimations()) {
        each.pause();
        each.currentTime += milliseconds;
        if (each.currentTime >= each.effect.getComputedTiming().endTime) each.finish();
    }
}"""


def store_game(data: Path) -> None:
    """Put the game in a server's folder. No route lets a player choose the seed."""
    game, keys = after(0), {TOKEN: Key("seat", 0, "")}
    game.seat([Seat((PLAYER,), None), Seat((ENEMY,), ENEMY_LEVEL)])
    hosted = HostedGame(game, 0, keys.values(), Chat((), time.monotonic), Clocks(game, time.monotonic, {}))
    store = SqliteStore(data)
    store.add(GAME_ID, game.record, hosted.summary(), keys)
    store.close()


def screenshot(shown: Page | Locator) -> Image.Image:
    return Image.open(io.BytesIO(shown.screenshot())).convert("RGB")


def save(page: Page, name: str, part: Locator | None = None) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)
    screenshot(part or page).save(FOLDER / f"{name}.webp", quality=QUALITY, method=6)


def button_for(page: Page, order: str) -> Locator:
    """Return the button that sends an order, once the order has been chosen."""
    if order == "hold":
        return page.get_by_role("button", name="Hold fire")
    return page.locator(".commit > button").first


class Film:
    """A film is a list of frames, each with the milliseconds for which it is shown."""

    def __init__(self) -> None:
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def add(self, page: Page, milliseconds: int) -> None:
        self.frames.append(screenshot(page).resize(FILM_SIZE, Image.Resampling.LANCZOS))
        self.durations.append(milliseconds)

    def add_still(self, page: Page) -> None:
        page.wait_for_timeout(1500)
        self.add(page, 1600)

    def add_order(self, page: Page, order: str) -> None:
        """Send the chosen order, and film what follows.

        The page's clock is stepped by hand, so that the film is as smooth on a slow machine as on a fast one.
        """
        page.clock.pause_at(page.evaluate("Date.now() / 1000") + 2)
        panel = page.locator("#orders .panel").element_handle()
        with page.expect_response("**/orders"):
            button_for(page, order).click()
        for _ in range(MOST_FRAMES):
            page.clock.run_for(FRAME_MILLISECONDS)
            page.evaluate(_ADVANCE, FRAME_MILLISECONDS)
            self.add(page, FRAME_MILLISECONDS)
            if not panel.is_visible() and page.locator("#orders .commit").count():
                break
        page.evaluate("document.getAnimations().forEach((each) => each.play())")
        page.clock.resume()

    def save(self, name: str) -> None:
        first, *rest = self.frames
        options = {"quality": FILM_QUALITY, "method": 4, "minimize_size": True}
        first.save(FOLDER / f"{name}.webp", append_images=rest, duration=self.durations, loop=0, **options)


def wait_for_board(page: Page) -> None:
    page.locator("#orders option").nth(1).wait_for(state="attached")
    page.locator(".ideas[aria-busy=false]").wait_for()


def set_throttle(page: Page, preview: Json, altitude: int) -> None:
    rise = preview["altitude"] - altitude
    while rise and f"{preview['altitude']:,}" not in page.locator(".readout").inner_text():
        page.get_by_role("button", name="Climb" if rise > 0 else "Dive", exact=True).click()
    page.get_by_role("button", name=f"Speed {preview['speed']}", exact=True).click()
    page.wait_for_timeout(1500)


def pick_hex(page: Page, preview: Json) -> None:
    page.get_by_label("Hex", exact=True).select_option("{:02}{:02}".format(*preview["at"]))
    page.get_by_role("group", name="Facing").get_by_role("button", name=preview["facing"], exact=True).click()
    expect(page.locator(".plan-words code")).to_have_text(preview["order"])
    page.locator(".both-halves:not(:empty)").wait_for()


def play(page: Page) -> None:
    film = Film()
    for number, (aircraft, order) in enumerate(ORDERS):
        if aircraft != PLAYER:
            continue
        game, filming = after(number), number in FILMED
        page.locator("#orders .commit").wait_for()
        if game.waiting[PLAYER] == "move":
            preview = game.preview(PLAYER, order)
            wait_for_board(page)
            set_throttle(page, preview, game.view(PLAYER)["aircraft"][PLAYER]["altitude"])
            if number:  # The first picture shows the whole map, and the rest come closer.
                page.get_by_role("button", name="Zoom in").click(click_count=2, delay=400)
            if name := PICTURED.get((number, "lit")):
                save(page, name)
            if filming:
                film.add_still(page)
            pick_hex(page, preview)
        if name := PICTURED.get((number, "chosen")):
            save(page, name)
        if filming:
            film.add_still(page)
            film.add_order(page, order)
        else:
            panel = page.locator("#orders .panel").element_handle()
            button_for(page, order).click()
            panel.wait_for_element_state("hidden")
    expect(page.locator("#orders > h2")).to_have_text("Victory")
    page.wait_for_timeout(8000)
    save(page, "debrief")
    film.durations[-1] = 2000
    film.save("turn")


def check_same_game(page: Page) -> None:
    """Stop unless the game on the page went as the manual tells it."""
    view = page.request.get(f"/api/games/{GAME_ID}", headers={"Authorization": f"Bearer {TOKEN}"}).json()
    told = after(len(ORDERS)).view(PLAYER)
    if view["aircraft"] != told["aircraft"]:
        raise SystemExit(
            "The computer flew differently. Correct tools/pictured_game.py and docs/first-game.md."
        )


def picture_the_club(browser: Browser, address: str) -> None:
    page = browser.new_page(base_url=address, viewport={"width": PHONE_WIDTH, "height": PHONE_HEIGHT})
    save(page, "table-game", enter_a_burst(page))


def main() -> None:
    expect.set_options(timeout=60_000)
    with tempfile.TemporaryDirectory() as data:
        store_game(Path(data))
        with serving(Path(data)) as server, sync_playwright() as playwright:
            browser = chrome.launch(playwright, "--disable-gpu")
            page = browser.new_page(base_url=server.url, viewport={"width": WIDTH, "height": HEIGHT})
            page.set_default_timeout(60_000)
            page.clock.install()
            saved = {"id": GAME_ID, "seats": [{"aircraft": [PLAYER], "token": TOKEN}], "invites": {}}
            page.goto("/workshop")
            page.evaluate("games => localStorage.setItem('immelmann.games', games)", json.dumps([saved]))
            page.goto(f"/games/{GAME_ID}")
            play(page)
            check_same_game(page)
            picture_the_club(browser, server.url)
    for path in sorted(FOLDER.iterdir()):
        print(f"{path.name}: {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
