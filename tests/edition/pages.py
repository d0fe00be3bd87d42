"""These functions do in the browser edition what a person would."""

from tests.browser import pages as served


def visit(page, address="/"):
    """Open one of the server's addresses, and give its frame. A first visit reloads itself once."""
    page.goto("./" if address == "/" else f"./#{address}")
    return shown(page)


def shown(page, selector="header.bar"):
    """Wait until the frame holds a page with this element, and give the frame."""
    page.frame_locator("#page").locator(selector).first.wait_for(state="attached")
    return page.locator("#page").element_handle().content_frame()


def wait_for_the_engine(page):
    page.locator("html[data-engine=ready]").wait_for(state="attached")


def wait_until_kept(page):
    """Wait until every file is stored for use offline."""
    page.locator("html[data-offline=ready]").wait_for(state="attached")


def start_a_fight(page):
    """Start the quick fight that the home page offers, and give the game's frame."""
    home = shown(page, "#quick-mine svg")
    served.press(home, "Fight the computer")
    return shown(page, "#orders .commit")


def fly_one_move(game):
    """Give orders until one was a move, and the next is wanted."""
    moved = False
    while not moved:
        if moved := served.is_a_move(served.prompt(game)):
            game.locator("#orders select").first.select_option(index=1)
            game.locator(".ghost").first.wait_for(state="attached")
        served.committing(game, game.locator(".commit > button").first.click)
    served.prompt(game)


def log_of(game):
    served.prompt(game)
    return game.locator("#log > li").all_text_contents()
