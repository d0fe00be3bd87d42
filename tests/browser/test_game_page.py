"""The game page, with Richthofen's War unless a test says otherwise."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from immelmann.game.setup import library
from immelmann.routes import manual
from tests.browser.pages import (
    check_accessible,
    check_no_sideways_scroll,
    commit,
    committing,
    fly,
    play_by_keyboard,
    play_by_pointer,
    press,
    prompt,
    shorten,
    sit_down,
    tab_to,
    type_order,
)
from tests.sky import TWO_SEATER, allied, german, scenario

ME_AND_NOVICE = {"g": "me", "a": "novice"}


def take_the_albatros(page):
    press(page, "Set up Pup against Albatros")
    page.locator("[name='pilot pup']").select_option("novice")
    page.locator("[name='pilot albatros']").select_option("me")


@pytest.mark.parametrize("short", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_whole_game_by_clicking_and_its_debrief(open_home, short):
    page = open_home(scenery=not short)
    if short:
        # The Pup starts just beyond the Albatros's first move, so that there is a shot at once.
        shorten(page, turns=4, pup=[12, 17])
    check_accessible(page)
    take_the_albatros(page)
    press(page, "Take off")
    expect(page.locator(".coach")).to_be_visible()
    play_by_pointer(page, touch=False)
    expect(page.locator("#log")).to_contain_text(re.compile(r"Your Albatros fires on Pup and .*at range \d"))
    expect(page.locator(".trail.whole text")).to_have_count(page.locator("#log [data-kind=move]").count())
    for link, start in [("Download the record", '{"format":1'), ("Points as CSV", "side,reason,points,rule")]:
        with page.expect_download() as download:
            page.get_by_role("link", name=link).click()
        assert Path(download.value.path()).read_text(encoding="utf-8").startswith(start)
    page.get_by_label("Moment of the fight").fill("2")
    expect(page.locator(".trail.whole")).to_have_count(1)
    finished = page.url
    press(page, "Rematch")
    expect(page).not_to_have_url(finished)
    assert prompt(page) == "Albatros: your move"
    expect(page.locator(".coach")).to_be_hidden()
    page.goto("/")
    expect(page.locator("#games li")).to_contain_text(["Your move"])
    page.get_by_role("link", name="Logbook").click()
    expect(page.locator("#lines .result")).to_contain_text(["Your move", re.compile("Won|Lost|Drawn")])


@pytest.mark.slow
def test_a_whole_game_by_touch_at_390_px(open_home):
    page = open_home(390, 844, scenery=True, has_touch=True, is_mobile=True)
    shorten(page, turns=2)
    check_accessible(page)
    press(page, "Set up SPAD against Fokker")
    page.get_by_role("switch", name=re.compile("^Deflection")).tap()
    check_accessible(page)
    press(page, "Take off")
    expect(page.locator("#log")).to_contain_text("Variants: deflection")
    play_by_pointer(page, touch=True)


@pytest.mark.slow
def test_a_whole_game_by_keyboard(open_home):
    page = open_home()
    shorten(page, turns=2)
    keys = page.keyboard
    take_the_albatros(page)
    tab_to(page, page.get_by_role("button", name="Take off"))
    keys.press("Enter")
    prompt(page)
    for key in ["ArrowUp"] * 3 + ["ArrowLeft", "Backspace", "ArrowRight"] + ["ArrowUp"] * 5:
        keys.press(key)
    expect(page.locator(".plan-words code")).to_have_text("speed 9 F3 R F5")
    committing(page, lambda: keys.press("Enter"))
    play_by_keyboard(page)
    expect(page.locator("#summary")).to_contain_text(re.compile("win|draw"))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["camel-v-albatros", "se5a-v-albatros"])
def test_the_other_systems_by_keyboard(open_page, http, name):
    page, raw = open_page(), library()[name] | {"turns": 2}
    own, other = (each["id"] for each in raw["aircraft"])
    sit_down(page, http, {own: "me", other: "novice"}, raw)
    play_by_keyboard(page)
    expect(page.locator("#summary")).to_contain_text(re.compile("win|draw"))


def test_three_gestures_undo_and_a_reload(open_page, http):
    page = open_page()
    sit_down(page, http, ME_AND_NOVICE, scenario())
    prompt(page)
    expect(page).to_have_title(re.compile("Your move"))
    page.get_by_role("button", name="Speed 3").click(force=True)
    expect(page.locator("#notice")).to_contain_text("not from 8 to 3 (R3)")
    press(page, "Speed 10")
    press(page, "Climb")
    expect(page.locator(".readout")).to_contain_text("speed 10 · 9")
    expect(page.locator('[data-hex="2119"]')).to_be_visible()
    expect(page.locator('[data-hex="2118"]')).to_have_count(0)
    page.locator('[data-hex="2120"]').click()
    page.locator('[data-facing="NE"]').click()
    expect(page.locator(".plan-words code")).to_have_text("speed 10 climb 50 F8 R")
    commit(page, "Confirm move")
    prompt(page)
    page.reload()
    prompt(page)
    expect(page.locator("#standing")).to_contain_text("Turn 2")
    expect(page.locator("#summary")).to_contain_text("hex 2120, heading NE")
    commit(page, "Undo")
    expect(page.locator("#standing")).to_contain_text("Turn 1")
    expect(page.locator("#log [data-kind=move]")).to_have_count(0)


def test_a_typed_order_is_refused_with_its_rule(open_page, http):
    page = open_page()
    sit_down(page, http, ME_AND_NOVICE, scenario())
    type_order(page, "F9")
    expect(page.locator(".plan-words")).to_contain_text("spends 9 MP, but the move must spend exactly 8 (R3)")
    expect(page.get_by_role("button", name="Confirm move")).to_be_disabled()


def test_the_list_of_all_shots_searches_other_heights_and_fire_shows_its_odds(open_page, http):
    page = open_page()
    sit_down(
        page, http, ME_AND_NOVICE, scenario(german(kills=5), allied(at=(21, 17), altitude=1700, facing="N"))
    )
    prompt(page)
    expect(page.locator(".lit.shot")).to_have_count(0)
    press(page, "All shots")
    expect(page.locator(".plan-words")).to_contain_text(re.compile("dive 300.*range 1"))
    check_accessible(page)
    commit(page, "Confirm move")
    expect(page.locator(".odds")).to_contain_text("+1 ace")
    commit(page, "Fire")
    expect(page.locator("#log [data-kind=shot] a").first).to_have_attribute("href", "/docs/richthofen#r13")


@pytest.mark.slow
def test_a_flight_moves_in_any_order_and_a_two_seater_picks_its_targets(open_page, http):
    page = open_page()
    enemies = [allied(at=(21, 18), facing="N"), allied("b", at=(21, 23)), allied("c", at=(22, 24))]
    sit_down(
        page,
        http,
        {"h g": "me", "a b c": "by-hand"},
        scenario(german("h", (5, 30)), german(type=TWO_SEATER), *enemies),
    )
    commit(page, "G")
    fly(page, "F8")
    fly(page, "F8")
    page.get_by_role("checkbox", name="Rear gun on C").check()
    check_accessible(page)
    commit(page, "Fire")
    expect(page.locator("#log [data-kind=shot]")).to_contain_text(["G fires on A", "G's observer fires on C"])


def test_a_shared_screen_hands_over_before_any_secret(open_page, http):
    page = open_page()
    sit_down(page, http, {"g": "me", "a": "me"}, scenario())
    press(page, "We are the Germans")
    fly(page, "F8")
    expect(page.get_by_role("dialog")).to_contain_text("Pass to the Allies")
    expect(page.locator(".boxes.ammo")).to_have_count(0)
    check_accessible(page)
    press(page, "Undo my last order")
    fly(page, "F7 L")
    press(page, "We are the Allies")
    assert prompt(page) == "A: your move"
    expect(page.locator(".pad.allied .boxes.ammo")).to_have_count(1)
    expect(page.locator(".pad.german .boxes.ammo")).to_have_count(0)
    page.goto("/docs/playing")
    page.go_back()
    expect(page.get_by_role("dialog")).to_contain_text("Pass to the Allies")
    expect(page.locator(".boxes.ammo")).to_have_count(0)


@pytest.mark.slow
def test_a_shared_screen_takes_down_a_secret_roll_at_the_handover(open_page, http):
    page = open_page()
    sit_down(
        page, http, {"g": "me", "a": "me"}, scenario(german(guns="D"), allied(at=(21, 13), guns="D", speed=3))
    )
    press(page, "We are the Germans")
    fly(page, "F8")
    commit(page, "Hold fire")
    press(page, "We are the Allies")
    commit(page, "Fire")
    fly(page, "F3")
    commit(page, "Fire")
    expect(page.get_by_role("dialog")).to_contain_text("Pass to the Germans")
    expect(page.locator("body")).not_to_contain_text("hot front guns")
    press(page, "We are the Germans")
    commit(page, "Hold fire")
    fly(page, "speed 6 F1 L F4")
    press(page, "We are the Allies")
    expect(page.locator("#log")).to_contain_text("hot front guns")


def test_a_double_click_gives_one_order(open_page, http):
    page = open_page()
    table = sit_down(page, http, ME_AND_NOVICE, scenario(german(), allied(at=(21, 17))))
    type_order(page, "F8")
    page.locator(".plan > .ghost").wait_for()
    commit(page, "Confirm move")
    prompt(page)
    page.get_by_role("button", name="Hold fire").dispatch_event("click", {"detail": 2})
    expect(page.get_by_role("button", name="Hold fire")).to_be_visible()
    commit(page, "Fire")
    assert "hold" not in [event["kind"] for event in table.get().json()["log"]]


@pytest.mark.slow
def test_flight_tracers_and_dice_are_animated_and_can_be_skipped(open_page, http):
    page = open_page(reduced_motion="no-preference")
    sit_down(
        page, http, {"g": "me", "a": "by-hand"}, scenario(german(guns="D"), allied(at=(21, 15), facing="N"))
    )
    page.evaluate(
        """() => new MutationObserver(() => {
            for (const kind of ["skip", "tracers", "die"]) {
                if (document.querySelector("." + kind)) window[kind] = true;
            }
        }).observe(document.body, {childList: true, subtree: true})"""
    )
    fly(page, "F8")
    page.keyboard.press("Escape")
    commit(page, "Fire")
    expect(page.locator("#orders > h2")).to_have_text("Waiting for A")
    assert page.evaluate("[window.skip, window.tracers, window.die]") == [True, True, True]


def test_the_page_warns_of_a_move_that_leaves_only_exit_and_can_resign(open_page, http):
    page = open_page()
    sit_down(
        page,
        http,
        ME_AND_NOVICE,
        scenario(german(at=(21, 5), speed=3, max_speed=3, schedule="A", altitude=50)),
    )
    type_order(page, "F3")
    expect(page.locator(".plan-words")).to_contain_text("your next move can only leave the board")
    page.get_by_text("Menu").click()
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("#orders > h2")).to_have_text("Defeat")


def test_markup_in_a_scenario_stays_text(open_page, http):
    markup = "<img src=x onerror=alert(1)>"
    page = open_page()
    sit_down(page, http, ME_AND_NOVICE, scenario(german() | {"name": markup}, title=markup, briefing=markup))
    assert prompt(page) == f"{markup}: your move"
    expect(page.locator("h1")).to_have_text(markup)
    expect(page.locator('img[src="x"]')).to_have_count(0)


@pytest.mark.parametrize("axe_everywhere", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_manual_is_in_the_product(open_page, axe_everywhere):
    """All its pages have the same template and colours, so by default axe checks only two."""
    page = open_page(390, 844)
    for name, written in manual.pages().items():
        page.goto(f"/docs/{name}")
        expect(page.locator("h1")).to_have_text(written.title)
        check_no_sideways_scroll(page)
        if axe_everywhere or name in ("api", "first-game"):
            check_accessible(page, contrast=axe_everywhere or name == "api")


def test_a_phone_reaches_the_manuals_contents_which_list_each_page_once(open_page):
    page = open_page(390, 844)
    page.goto("/docs/playing")
    page.get_by_role("link", name="Contents", exact=True).click()
    contents = page.get_by_role("navigation", name="Contents")
    expect(contents.get_by_role("link", name="Setting up")).to_be_in_viewport()
    titles = contents.locator("a[href^='/docs/']").all_text_contents()
    assert sorted(titles) == sorted(each.title for each in manual.pages().values())
    expect(contents.locator("h2:text('The rules') + ul")).to_contain_text("Dawn Patrol")


@pytest.mark.slow
def test_two_veterans_are_watched_paused_and_hurried(open_home):
    page = open_home(reduced_motion="no-preference")
    shorten(page, turns=6)
    press(page, "Set up Camel against Albatros")
    for aircraft in ("camel", "albatros"):
        page.locator(f"[name='pilot {aircraft}']").select_option("veteran")
    press(page, "Take off")
    press(page, "Pause")
    told = page.locator("#log").inner_text()
    page.wait_for_timeout(2000)
    assert page.locator("#log").inner_text() == told
    press(page, "Hurry")
    press(page, "Pause")
    expect(page.locator("#log [data-kind=move]").nth(1)).to_be_visible()


def test_the_height_over_the_slider_fits_a_narrow_phone(open_page, http):
    page = open_page(390, 844)
    sit_down(page, http, {"camel": "me", "albatros": "novice"}, "camel-v-albatros")
    press(page, "Climb")
    shown = page.locator(".stick > div > span")
    expect(shown).to_have_text("Climbing from 5,000 ft", use_inner_text=True)
    for width in range(320, 391, 10):
        page.set_viewport_size({"width": width, "height": 700})
        expect(shown).to_contain_text("Climbing", use_inner_text=True)
        assert shown.evaluate("label => label.scrollWidth <= label.clientWidth")
