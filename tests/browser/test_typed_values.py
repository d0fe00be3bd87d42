"""The editor and the lab's form take values as people type them."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import press
from tests.game.test_typed_values import PATROL


@pytest.mark.slow
def test_a_typed_file_opens_in_the_editor_and_the_lab_reads_a_typed_rating(open_page):
    typed = PATROL.replace('"patrol"', '"Dawn Patrol"').replace('"E"', '"east"').replace("Sopwith ", "")
    typed = typed.replace("3000", '"3,000 ft"\nkills = 7', 1)
    page = open_page()
    page.goto("/editor?rules=patrol")
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": typed.encode()}
    page.get_by_label("From a TOML file").set_input_files(file)
    press(page, "Start again")
    expect(page.locator("#warnings")).to_contain_text("the kills of Camel make no difference")
    page.locator("#draft summary").first.click()
    camel = page.locator("#draft details[open]")
    for label, value in {"Type": "Sopwith Camel", "Facing": "E", "Altitude": "3000"}.items():
        expect(camel.get_by_label(label)).to_have_value(value)

    press(page, "Send to the lab")
    page.get_by_label("Its rating").select_option("ceiling")
    page.get_by_label("New value").fill("18,000")
    page.get_by_label("Both sides flown by").select_option("novice")
    page.get_by_label("Games each way").fill("2")
    page.get_by_label("Games each way").press("Enter")
    expect(page.locator("main")).to_contain_text("With camel.ceiling=18,000", timeout=60_000)
