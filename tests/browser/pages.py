"""These functions do on the page what a person would."""

import json
import re

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from immelmann.game.setup import library
from tests.server.tables import Table

expect.set_options(timeout=20_000)

ENDINGS = ("Victory", "Defeat", "A draw")


def is_a_move(heading):
    return heading.endswith(("your move", "your plot"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def prompt(page):
    """Wait until an order is wanted or the game is over, and give the heading of the panel."""
    page.locator("#orders .commit").wait_for()
    heading = page.locator("#orders > h2").inner_text()
    if is_a_move(heading):
        # The list is filled last, once the board is lit and framed.
        page.locator("#orders option").nth(1).wait_for(state="attached")
    elif heading.endswith("fly a maneuver"):
        page.locator(".plan-words code").wait_for()
    return heading


def committing(page, act):
    """Do something that sends an order, and wait for its panel to go."""
    panel = page.locator("#orders .panel").element_handle()
    act()
    panel.wait_for_element_state("hidden")


def commit(page, name):
    committing(page, lambda: press(page, name))


def point_at_a_hex(page, touch):
    """Click or tap a lit hex that no button covers: one that gives a shot, or else one near the middle."""
    x, y = page.evaluate(
        """() => {
            const lit = [...document.querySelectorAll(".lit:not(.many)")];
            const gold = document.querySelectorAll(".lit.shot");
            const onBoard = (x, y) => document.elementFromPoint(x, y)?.closest("#air");
            for (const hex of [...gold, ...lit.slice(lit.length >> 1), ...lit]) {
                const {x, y, width, height} = hex.getBoundingClientRect();
                const [east, south] = [x + width / 2, y + height / 2];
                if ([-4, 0, 20].every((off) => onBoard(east + off, south + off))) return [east, south];
            }
        }"""
    )
    (page.touchscreen.tap if touch else page.mouse.click)(x, y)
    page.locator(".course").wait_for(state="attached")


def type_order(page, order):
    if not page.get_by_label("Order", exact=True).is_visible():
        press(page, "Steer or type")
    page.get_by_label("Order", exact=True).fill(order)


def take_idea(page, name):
    """Press one of the suggestions, and wait for both halves of its move."""
    page.get_by_role("group", name="Suggestions").get_by_role("button", name=name).click()
    page.locator(".both-halves:not(:empty)").wait_for()


def fly(page, order):
    prompt(page)
    type_order(page, order)
    committing(page, lambda: page.keyboard.press("Enter"))


def tab_to(page, target):
    # Finding an element by its role is costly, so it is found again only if the page has replaced it.
    element = target.element_handle()
    for _ in range(150):
        has_focus = element.evaluate("found => found.isConnected ? found === document.activeElement : null")
        if has_focus:
            return
        if has_focus is None:
            element = target.element_handle()
        else:
            page.keyboard.press("Tab")
    raise AssertionError(f"the keyboard cannot reach {target}")


def check_accessible(page, contrast=True):
    """Check that axe finds nothing serious. Checking the contrast of text takes most of its time."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    violations = page.evaluate(
        """async (enabled) => {
            const options = {resultTypes: ["violations"], rules: {"color-contrast": {enabled}}};
            const {violations} = await axe.run({exclude: ["svg > *"]}, options);
            return violations.map(({id, impact, nodes}) => [impact, id, nodes[0].html]);
        }""",
        contrast,
    )
    assert [each for each in violations if each[0] in ("serious", "critical")] == []
    check_no_sideways_scroll(page)


def check_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"


def shorten(page, turns, **places):
    """Make the built-in scenario that the page starts next last this many turns, from any places given."""

    def shortened(route):
        asked = route.request.post_data_json
        written = library()[asked["scenario"]]
        aircraft = [each | {"at": places.get(each["id"], each["at"])} for each in written["aircraft"]]
        route.continue_(post_data=asked | {"scenario": written | {"turns": turns, "aircraft": aircraft}})

    page.route("**/api/games", shortened, times=1)


def hasten(page):
    """Make the page's animations run ten times as fast, from its next load."""
    page.add_init_script(
        "{ const now = performance.now.bind(performance); performance.now = () => 10 * now(); }"
    )


def sit_down(page, http, players, playing, **more):
    """Open a scenario of the test's own, with the seats remembered as the home page would.

    The page is not given a seat that is `by-hand`: the test plays it over HTTP.
    """
    table = Table(
        http, {held: player.replace("by-hand", "me") for held, player in players.items()}, playing, **more
    )
    held = [aircraft.split() for aircraft, player in players.items() if player == "me"]
    seats = [{"aircraft": aircraft, "token": table.tokens[aircraft[0]]} for aircraft in held]
    friends = [aircraft.split()[0] for aircraft, player in players.items() if player == "friend"]
    invites = dict(zip(friends, table.created["invites"], strict=True))
    games = json.dumps([table.created | {"seats": seats, "invites": invites}])
    # Storage belongs to the site, so the tab must first be at any address of it.
    blank = '<link rel="icon" href="/static/icon.svg">'
    page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=blank), times=1)
    page.goto("/blank")
    page.evaluate("games => localStorage.setItem('immelmann.games', games)", games)
    page.goto(f"/games/{table.created['id']}")
    return table


def play_by_pointer(page, touch, check_panels=True):
    """Play to the end, and check that the debrief and each kind of panel are accessible."""
    checked = set()
    while (heading := prompt(page)) not in ENDINGS:
        if is_a_move(heading):
            point_at_a_hex(page, touch)
        if check_panels and heading not in checked:
            checked.add(heading)
            check_accessible(page)
        committing(page, page.locator(".commit > button").first.click)
    check_accessible(page)


def play_by_keyboard(page):
    while (heading := prompt(page)) not in ENDINGS:
        if is_a_move(heading):
            tab_to(page, page.get_by_label(re.compile("^(Hex|Square)$")))
            page.keyboard.press("ArrowDown")
            page.locator(".ghost").first.wait_for()
        elif heading.endswith("hide a card"):
            tab_to(page, page.locator("#orders [data-card=straight]"))
            page.keyboard.press("Enter")
        tab_to(page, page.locator(".commit > button").first)
        committing(page, lambda: page.keyboard.press("Enter"))
    check_accessible(page)
