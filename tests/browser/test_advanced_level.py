"""Kenneth Erbey's example of combat, on the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_accessible, commit, prompt, sit_down, type_order

SPAD = {"id": "spad", "name": "SPAD", "type": "SPAD XIII", "side": "allied", "at": [18, 23], "facing": "NE"}
FOKKER = {
    "id": "fokker",
    "name": "Fokker",
    "type": "Fokker D.VII",
    "side": "german",
    "at": [21, 17],
    "facing": "S",
}
EXAMPLE = {
    "rules": "richthofen",
    "variants": ["advanced"],
    "first": "allied",
    "aircraft": [each | {"altitude": 2000} for each in (SPAD, FOKKER)],
}


@pytest.mark.slow
@pytest.mark.parametrize("width", [1440, 390])
def test_his_spad_stops_over_the_fokker_fires_and_flies_on(open_page, http, width):
    page = open_page(width=width)
    table = sit_down(page, http, {"spad": "me", "fokker": "by-hand"}, EXAMPLE)
    prompt(page)
    type_order(page, "F3 L F7")
    page.get_by_role("button", name="Stop over Fokker to fire, with 2 MP left").click()
    expect(page.locator(".extras")).to_contain_text("You stop over Fokker")
    expect(page.locator(".plan-words")).to_contain_text("down avenue 1: 6 MP of 11, Effective Fire 4")
    commit(page, "Stop here")

    assert prompt(page) == "SPAD: fire at point blank"
    expect(page.locator(".odds")).to_contain_text("+1 point blank")
    expect(page.locator(".plan-words")).to_contain_text("Fokker can fire at once, EF 5")
    expect(page.locator(".reminder")).to_contain_text("Then you fly your last 2 MP")
    commit(page, "Fire")

    assert prompt(page) == "SPAD: the rest of your move"
    expect(page.locator("#log [data-kind=shot]")).to_contain_text("6 MP of 11, Effective Fire 4")
    page.reload()
    prompt(page)
    expect(page.locator(".reminder")).to_contain_text("Fly your last 2 MP (V3). Fokker may still fire back")
    check_accessible(page)
    for _ in range(2):
        page.keyboard.press("ArrowUp")
    expect(page.locator(".plan-words code")).to_have_text("F2")
    commit(page, "Confirm move")

    expect(page.locator("#log")).to_contain_text(re.compile("SPAD flies on.*To hex 2115"))
    assert table.get("fokker").json()["waiting"] == {"fokker": "fire"}


def test_a_path_that_is_steered_into_the_targets_hex_may_stop_or_go_on(open_page, http):
    page = open_page()
    sit_down(page, http, {"spad": "me", "fokker": "by-hand"}, EXAMPLE)
    prompt(page)
    for key in ["Up"] * 3 + ["Left"] + ["Up"] * 5:
        page.keyboard.press(f"Arrow{key}")
    expect(page.locator(".commit > button")).to_have_text("Stop here")
    for _ in range(2):
        page.keyboard.press("ArrowUp")
    expect(page.locator(".plan-words code")).to_have_text("speed 11 F3 L F7")
    expect(page.locator(".commit > button")).to_have_text("Confirm move")
