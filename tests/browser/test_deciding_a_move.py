"""A move is a decision: the page shows both halves of it, and offers a few named ideas."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_accessible, commit, press, prompt, sit_down, take_idea, type_order
from tests.rules.circus import sorties
from tests.rules.patrol import patrols
from tests.sky import allied, german, scenario

ALONE = {"g": "me", "a": "by-hand"}
BOTH_HALVES = re.compile(r"You \d\.\d+ hits, then he \d\.\d+")
AIDS = re.compile(r"/(danger|suggestions)(\?|$)")
FIGHTS = {
    "richthofen": scenario(german(), allied(at=(23, 17), facing="SW"), missions=[{"kind": "hold-sector"}]),
    "circus": sorties.scenario(sorties.german(), sorties.allied(at=(21, 6))),
    "patrol": patrols.scenario(
        patrols.german(max_dive=1500, altitude=5000),
        patrols.allied(at=(0, -9), facing="S", type="Rumpler C.IV", altitude=4900),
    ),
}


def aided(page):
    return page.evaluate("JSON.parse(localStorage.getItem('immelmann.games'))[0].aided")


def test_the_hexes_are_lit_before_the_danger_comes_and_then_show_both_halves(open_page, http):
    page, held = open_page(), []
    page.route(AIDS, lambda route: held.append(route))
    sit_down(page, http, ALONE, FIGHTS["richthofen"])
    prompt(page)
    press(page, "Speed 10")
    expect(page.locator('.lit.shot[data-hex="2321"]')).to_be_attached()
    expect(page.locator(".reply")).to_have_count(0)
    page.unroute_all()
    expect(page.locator(".reply.grave")).to_have_attribute("fill", "url(#hatch-grave)")
    expect(page.locator(".sign", has=page.locator(".his")).first).to_have_text(
        re.compile(r"^\d\.\d+\d\.\d+$")
    )
    expect(page.locator("option[value='2321']")).to_have_text(re.compile(r"you [\d.]+ hits, then he [\d.]+"))
    take_idea(page, "Attack")
    expect(page.locator(".both-halves")).to_have_text(BOTH_HALVES)
    expect(page.locator(".his-reply")).to_have_text(re.compile(r"^A could attack from \d{4}\."))
    expect(page.locator(".attacker[data-attacker=a] .foreseen")).to_be_attached()
    take_idea(page, "Stay safe")
    expect(page.locator(".both-halves")).to_have_text("No shot, and no reply.")
    expect(page.locator(".attacker")).to_have_count(0)
    assert aided(page) is True


def test_the_next_speed_is_asked_for_ahead_and_lights_its_own_hexes(open_page, http):
    page, asked = open_page(), []
    sit_down(page, http, ALONE, scenario(german(), allied()))
    prompt(page)
    page.on("request", lambda request: asked.extend(re.findall(r"/reach\?.*speed=(\d+)", request.url)))
    with page.expect_response(re.compile(r"/reach\?.*speed=10")):
        press(page, "Speed 9")
    ten_ahead = page.locator('.lit[data-hex="2118"]')
    expect(ten_ahead).to_have_count(0)
    press(page, "Speed 10")
    expect(ten_ahead).to_be_attached()
    assert asked.count("10") == 1


@pytest.mark.parametrize("rules", ["richthofen", pytest.param("circus", marks=pytest.mark.slow), "patrol"])
def test_on_a_phone_the_whole_panel_fits_in_250_px_and_each_control_suits_a_finger(open_page, http, rules):
    page = open_page(390, 664, has_touch=True, is_mobile=True)
    table = sit_down(page, http, ALONE, FIGHTS[rules])
    if table.get().json()["waiting"] == {"a": "move"}:
        table.order("a", "F6")
    prompt(page)
    take_idea(page, re.compile("Attack|Close in"))
    assert page.locator("#orders").evaluate("panel => panel.scrollHeight") <= 250
    for control in page.locator("#orders :is(button, select, input):visible").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 32, control.evaluate("control => control.outerHTML")
        assert box["x"] + box["width"] <= 390 and box["y"] + box["height"] <= 664
    check_accessible(page, contrast=rules == "richthofen")
    page.get_by_role("button", name="Steer or type").tap()
    expect(page.get_by_label("Order", exact=True)).to_be_in_viewport()


def test_on_a_phone_a_disabled_control_says_why_when_it_is_tapped(open_page, http):
    page = open_page(390, 664, has_touch=True, is_mobile=True)
    sit_down(page, http, ALONE, scenario())
    prompt(page)
    for _ in range(3):
        page.get_by_role("button", name="Slower").tap(force=True)
    expect(page.locator(".stepper")).to_contain_text("speed 6")
    expect(page.locator("#notice")).to_contain_text("not from 8 to 5 (R3)")
    page.get_by_role("button", name="Confirm move").tap(force=True)
    expect(page.locator("#notice")).to_have_text("Pick a hex to end in.")


def test_a_plot_says_that_its_danger_is_a_guess_and_counts_the_die_to_sight(open_page, http):
    page = open_page()
    sit_down(page, http, ALONE, sorties.scenario(sorties.german(), sorties.allied(at=(21, 2))))
    expect(page.locator("#legend")).to_contain_text("a guess")
    type_order(page, "10A")
    expect(page.locator(".both-halves")).to_have_text(re.compile(r"then he [\d.]+ \(a.guess\)"))
    expect(page.locator(".plan-words")).to_contain_text("counting the 67% chance to sight him")
    expect(page.locator(".his-reply")).to_contain_text("His plot is secret")


def test_a_wingman_sees_which_squares_keep_formation(open_page, http):
    page = open_page()
    flight = patrols.scenario(
        patrols.german("lead"), patrols.german("wing", at=(1, 2)), variants=["formation"]
    )
    table = sit_down(page, http, {"wing": "me", "lead": "by-hand", "a": "by-hand"}, flight)
    commit(page, "Follow Lead")
    for aircraft, order in [("a", "F6"), ("lead", "straight"), ("lead", "F3")]:
        if aircraft in table.get().json()["waiting"]:
            table.order(aircraft, order)
    expect(page.locator('.lit.in-formation[data-hex="1,-4"]')).to_be_attached()
    expect(page.locator("#legend")).to_contain_text("Keeps formation")
    page.locator(".lit:not(.in-formation)").first.click(force=True)
    expect(page.locator(".plan-words")).to_contain_text("This breaks formation.")
    take_idea(page, "Keep formation")
    expect(page.locator(".plan-words")).not_to_contain_text("breaks formation")


@pytest.mark.slow
def test_aids_that_are_switched_off_at_set_up_stay_off_until_the_menu_switches_them_on(open_home):
    page, asked = open_home(), []
    page.on("request", lambda request: AIDS.search(request.url) and asked.append(request))
    page.route(
        "**/api/games",
        lambda route: route.continue_(
            post_data={
                "scenario": FIGHTS["richthofen"],
                "seats": [{"aircraft": ["g"], "player": "me"}, {"aircraft": ["a"], "player": "novice"}],
            }
        ),
    )
    press(page, "Set up SPAD against Fokker")
    page.get_by_role("switch", name=re.compile("^Aids")).uncheck()
    press(page, "Take off")
    prompt(page)
    page.reload()
    prompt(page)
    press(page, "Speed 10")
    page.locator('[data-hex="2321"]').click()
    expect(page.locator(".plan-words code")).to_be_visible()
    expect(
        page.locator(".lit.shot, .sign, .reply, .facing.shot, .ideas:visible, .hint button:visible")
    ).to_have_count(0)
    assert aided(page) is False and not asked
    page.get_by_text("Menu", exact=True).click()
    page.get_by_label("Aids: odds").check()
    expect(page.locator(".both-halves")).to_have_text(BOTH_HALVES)
    expect(page.locator(".ideas button").first).to_be_attached()
    assert aided(page) is True


PLACES = """() => {
    const fixed = document.querySelectorAll("#air, #orders :is(button, select, input):not(.ideas *)");
    const places = [...fixed].map((each) => {
        const {x, y} = each.getBoundingClientRect();
        return `${each.getAttribute("aria-label") ?? each.textContent} at ${x}, ${y}`;
    });
    return [document.querySelector("#air").getAttribute("viewBox"), ...places];
}"""


@pytest.mark.parametrize("size", [(390, 844), (1280, 800)], ids=str)
def test_no_button_and_no_hex_moves_when_the_danger_and_the_suggestions_come(open_page, http, size):
    page, held = open_page(*size, has_touch=size[0] < 600), []
    page.route(AIDS, lambda route: held.append(route))
    sit_down(page, http, ALONE, FIGHTS["richthofen"])
    prompt(page)
    page.get_by_label("Hex", exact=True).select_option(index=1)
    expect(page.locator(".plan-words code")).to_be_attached()
    before = page.evaluate(PLACES)
    page.unroute_all()
    expect(page.locator(".ideas button").first).to_be_visible()
    expect(page.locator(".both-halves")).not_to_be_empty()
    expect(page.locator(".reply").first).to_be_attached()
    assert page.evaluate(PLACES) == before


def test_the_replay_of_a_finished_game_says_which_pilot_was_you(open_page, http):
    page = open_page()
    table = sit_down(page, http, ALONE, FIGHTS["richthofen"])
    table.post("a", "/actions", action="resign")
    page.goto(f"/games/{table.created['id']}/replay")
    expect(page.locator("[data-pad=g] > button")).to_contain_text("You")
    expect(page.locator("[data-pad=a] > button")).to_contain_text("Player 2")
