"""The game page shows nothing false or secret, loses no choice, and does each action once."""

import re

import msgspec
import pytest
from playwright.sync_api import expect

from immelmann.game.history import play_on
from tests import sky
from tests.browser.pages import commit, press, prompt, sit_down, type_order
from tests.rules.circus import sorties
from tests.rules.patrol import patrols
from tests.rules.richthofen.test_missions import ALONG, HOME, LEAVER, camera

# A request that the browser itself refuses would be an error in the console, so this fails them in the page.
CUT_AFTER_AN_ORDER = """() => {
    const real = fetch;
    window.fetch = async (path, request) => {
        if (window.cut) throw new TypeError("Failed to fetch");
        const answer = await real(path, request);
        window.cut ??= path.endsWith("/orders") || null;
        return answer;
    };
}"""


def open_record(page, http, game, route=""):
    """Open a finished game on the page, as a spectator."""
    created = http.post("/ui/records", content=msgspec.json.encode(game.record)).json()["created"]
    page.goto(f"/games/{created['id']}{route}")
    return created


def engine_hit(row):
    """The Allied aircraft takes 4 hits and an engine hit, which leaves it a top speed of 8 (R16)."""
    game = sky.fight(sky.german(at=(21, row + 9)), sky.allied(at=(21, row), facing="N"))
    game.play("g", "F8")
    game.play("g", "fire a", sky.dice(7) + sky.dice(4))
    return game


def posts(page, ending):
    """Give a list that gains each POST to this route."""
    sent = []
    page.on("request", lambda each: each.method == "POST" and each.url.endswith(ending) and sent.append(each))
    return sent


def test_nothing_of_a_sealed_plot_shows_at_a_handover_even_with_the_network_cut(open_page, http):
    page = open_page()
    sit_down(page, http, {"g": "me", "a": "me"}, sorties.scenario())
    air = page.locator("#air")
    page.get_by_role("dialog").wait_for()
    framed = air.get_attribute("viewBox")
    press(page, "We are the Germans")
    prompt(page)
    type_order(page, "10A")
    expect(page.locator(".plan-words code")).to_have_text("10A")
    for _ in range(3):
        press(page, "Zoom in")
    assert air.get_attribute("viewBox") != framed
    page.evaluate(CUT_AFTER_AN_ORDER)
    commit(page, "Seal the plot")
    expect(page.locator("#notice")).to_contain_text("not answering")
    expect(page.locator(".course, .foreseen, .ghost, .lit")).to_have_count(0)
    assert "10A" not in page.locator("body").text_content()
    page.evaluate("window.cut = false")
    expect(page.get_by_role("dialog")).to_contain_text("Pass to the Allies")
    expect(page.locator(".course, .foreseen, .ghost, .lit")).to_have_count(0)
    expect(page.locator(".sky")).to_have_css("opacity", "1")
    expect(air).to_have_attribute("viewBox", framed)


def test_a_played_on_game_is_replayed_and_played_on_from_before_its_branch(open_page, http):
    game = engine_hit(row=19)
    game.play("a", "F8")
    branch = play_on(game, len(game.record.steps) - 1)
    branch.act("resign", aircraft=["a"])
    page = open_page()
    created = open_record(page, http, branch, "/replay")
    expect(page.locator("[data-pad=g] .position")).to_contain_text("2128")
    expect(page.locator("[data-pad=a]")).to_contain_text("0/20")
    for _ in range(2):
        press(page, "A step on")
    expect(page.locator("[data-pad=a]")).to_contain_text(re.compile("Before this order.*0/20"))
    press(page, "A turn on")
    expect(page.locator("[data-pad=a]")).to_contain_text("4/20")
    press(page, "A turn back")
    page.get_by_text("Play on from here").click()
    # A bot would move G at once, before its place could be read.
    page.locator("[name='pilot g']").select_option("me")
    page.locator("[name='pilot a']").select_option("novice")
    branches = posts(page, "/branch")
    page.get_by_role("button", name="Take off").dblclick()
    page.wait_for_url(lambda url: created["id"] not in url)
    expect(page.locator("[data-pad=g] .position")).to_contain_text("2128")
    expect(page.locator("#standing")).to_contain_text("Turn 1")
    assert len(branches) == 1


def test_a_costly_move_shows_the_pad_as_it_was(open_page, http):
    game = engine_hit(row=8)
    game.play("a", "F7 exit")
    page = open_page(390, 844)
    open_record(page, http, game)
    page.locator('.costly > button[data-played$="F7 exit"]').click()
    pad = page.locator("[data-pad=a]")
    expect(pad.locator(".position")).to_contain_text(re.compile("2108.*engine", re.IGNORECASE))
    expect(pad.locator("dd.loss")).to_have_text(re.compile(r"^8\D?$"))


def test_a_double_click_starts_one_clock_and_makes_one_award(open_page, http):
    page = open_page()
    fight = patrols.scenario(patrols.german(altitude=1000), variants=["sixty-seconds", "indy-scoring"])
    table = sit_down(page, http, {"g": "by-hand", "a": "me"}, fight)
    actions = posts(page, "/actions")
    page.get_by_role("button", name="Put G on the clock").dblclick(delay=100)
    expect(page.get_by_role("button", name="Stop the clock")).to_be_visible()
    table.post("g", "/actions", action="resign")
    page.get_by_text("Award or take back points").click()
    page.get_by_role("button", name="Put it on the record").dblclick()
    expect(page.locator(".score")).to_contain_text("Forced an escape")
    assert [each.post_data_json["action"] for each in actions] == ["clock", "award"]


@pytest.mark.slow
def test_a_half_steered_order_keeps_its_throttle_through_a_reload(open_page, http):
    page = open_page()
    fight = patrols.scenario(patrols.german(altitude=2000, speed=100), variants=["touch-move"])
    sit_down(page, http, {"g": "me", "a": "by-hand"}, fight)
    prompt(page)
    press(page, "Speed 70")
    press(page, "Dive")
    page.keyboard.press("ArrowUp")
    begun = "speed 70 dive 50 F1: "
    expect(page.locator(".plan-words")).to_contain_text(begun)
    page.reload()
    expect(page.locator(".plan-words")).to_contain_text(begun)
    expect(page.get_by_role("button", name="Speed 70")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".readout")).to_contain_text("Dive 50")


def test_the_coach_names_a_sector_only_where_there_is_one_and_never_denies_a_gold_hex(open_page, http):
    page = open_page()
    # Any false tip is caught, however briefly it is shown.
    page.add_init_script(
        """new MutationObserver(() => {
            const tip = document.querySelector(".coach")?.textContent ?? "";
            if (tip.includes("No hex gives") && document.querySelector(".lit.shot")) console.error(tip);
        }).observe(document, {childList: true, subtree: true})"""
    )
    players, coach = {"g": "me", "a": "by-hand"}, page.locator(".coach")
    sit_down(page, http, players, sky.scenario(sky.german(), sky.allied(at=(21, 17))))
    prompt(page)
    expect(coach).to_contain_text("gold ones give a shot")
    sector = {"kind": "hold-sector", "side": "both"}
    sit_down(page, http, players, sky.scenario(missions=[sector]))
    expect(coach).to_contain_text("dashed sector")


def test_in_a_mission_the_coach_names_no_sector_and_the_exit_brings_the_photographs_home(open_page, http):
    page = open_page()
    fight = sky.scenario(camera(), LEAVER, missions=[{"kind": "photographs", "side": "allied"}])
    table = sit_down(page, http, {"a": "me", "g": "by-hand"}, fight)
    table.order("g", "exit")
    expect(page.locator(".coach")).to_contain_text("serve your mission")
    page.goto("/static/icon.svg")
    for order in (*[ALONG] * 4, *HOME[:-1]):
        assert table.order("a", order).status_code == 200
    page.go_back()
    expect(page.locator(".coach")).to_have_text(re.compile("^No hex gives a shot.*pick a lit hex.$"))
    type_order(page, HOME[-1])
    expect(page.locator(".plan-words .gain")).to_have_text("This brings the photographs home, for 20 points.")
    expect(page.locator(".plan-words .loss")).to_have_count(0)

    # The side view, with its band for the mission's height, must not fail in a box with no room.
    page.locator("#heights").evaluate("strip => { strip.style.maxHeight = '4px'; }")
    expect(page.locator("#heights > *")).to_have_count(0)


def test_dragging_the_board_selects_no_labels_in_safari_either(http):
    rule = re.search(r"\.sky \{[^}]*\}", http.get("/static/css/game.css").text)[0]
    assert "-webkit-user-select: none" in rule and " user-select: none" in rule
