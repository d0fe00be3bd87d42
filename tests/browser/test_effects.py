"""Things that happen are seen and heard: dice, hits, kills, sound, and the words for them."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests import sky
from tests.browser.pages import check_accessible, fly, hasten, press, prompt, sit_down
from tests.rules.circus import sorties
from tests.rules.patrol import patrols

PLAYERS = {"a": "me", "g": "by-hand"}

# This notes everything that the overlay and the board's effects ever show.
WATCH = """addEventListener("DOMContentLoaded", () => {
    window.seen = {faces: new Set(), banners: new Set(), puffs: 0, angles: new Set()};
    new MutationObserver(() => {
        const all = (selector) => [...document.querySelectorAll(selector)];
        const faces = all("#report .die").map((die) => die.dataset.face).join("+");
        if (faces) seen.faces.add(faces);
        for (const banner of all("#report .banner")) seen.banners.add(banner.textContent.trim());
        if (all("#report .banner.hit").length) seen.padAtHit ??= all("[data-pad=a] > button")[0].textContent;
        seen.puffs = Math.max(seen.puffs, all(".pall circle").length);
        if (all(".pall").length) seen.angles.add(all("[data-aircraft=a]")[0].getAttribute("transform"));
    }).observe(document.body, {childList: true, subtree: true});
})"""

# This stands in for Web Audio, and notes each source that is started.
STUB_AUDIO = """{
    window.heard = {contexts: 0, started: []};
    const parameter = () => new Proxy({}, {get: () => () => {}});
    const node = (kind) => () => ({
        frequency: parameter(), gain: parameter(), connect: (next) => next,
        start: () => heard.started.push(kind), stop() {},
    });
    window.AudioContext = class {
        state = "running"; currentTime = 0; sampleRate = 8;
        constructor() { heard.contexts++; }
        createBuffer = () => ({getChannelData: () => new Float32Array(8)});
        createBufferSource = node("noise"); createOscillator = node("tone");
        createGain = node(); createBiquadFilter = node();
    };
}"""


def chart_of(rules, name, value, only=None):
    """Return a built-in chart with one value in every column, or in only one."""
    text = files(f"immelmann.rules.{rules}").joinpath(f"charts/{name}.csv").read_text()
    head, *rows = (line.split(",") for line in text.splitlines())
    changed = [only] if only else head[1:-1]
    rows = [[value if key in changed else cell for key, cell in zip(head, row, strict=True)] for row in rows]
    return {name: "\n".join(map(",".join, [head, *rows]))}


def under_the_guns(page, http, boxes=10):
    """Seat the page in an aircraft that `attack` takes 4 boxes from. Of 10 boxes, it has lost 3."""
    start = sky.scenario(sky.german(), sky.allied(at=(21, 18), facing="N", max_damage=boxes, hits=3))
    table = sit_down(page, http, PLAYERS, start, charts=chart_of("richthofen", "damage", "4"))
    expect(page.locator("#orders > h2")).to_have_text("Waiting for G")
    return table


def attack(table):
    assert table.order("g", "F8").is_success and table.order("g", "fire a").is_success


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("size", [(390, 664), pytest.param((1280, 800), marks=pytest.mark.slow)])
def test_a_hit_is_announced_with_its_effect_and_stays_as_the_news(open_page, http, size):
    page = open_page(*size)
    attack(under_the_guns(page, http))
    # R15: each box past the fifth of ten takes 1 from the top speed of 10.
    words = "Hit! Your A loses 4 boxes: top speed falls to 8."
    prompt(page)
    expect(page.locator("#report .banner")).to_have_text(words)
    expect(page.locator("#summary")).to_contain_text(words)
    report = page.locator("#report")
    for counter in page.locator("#air [data-aircraft]").all():
        assert not (report.is_visible() and overlap(report.bounding_box(), counter.bounding_box()))
    assert report.evaluate("report => getComputedStyle(report).pointerEvents") == "none"
    assert page.evaluate("document.getAnimations().length") == 0

    page.reload()
    fly(page, "F8")
    expect(page.locator("#orders > h2")).to_have_text("Waiting for G")
    expect(page.locator("#news .hit")).to_have_text(words)
    expect(page.locator("#news .hit")).to_be_in_viewport(ratio=1)


def test_a_hit_is_announced_in_flying_circus(open_page, http):
    page = open_page(390, 664)
    start = sorties.scenario(sorties.german(), sorties.allied(at=(21, 26), facing="A"))
    table = sit_down(page, http, PLAYERS, start, charts=chart_of("circus", "hits", "2"))
    table.order("g", "fire a")
    expect(page.locator("#news")).to_contain_text("Hit! Your A takes 2 hits: top speed falls to 8.")


def test_a_hit_is_announced_in_dawn_patrol(open_page, http):
    page = open_page(390, 664)
    start = patrols.scenario(patrols.german(at=(0, 3)), patrols.allied(at=(0, 0)))
    charts = chart_of("patrol", "ranges", "6", only="hits on")
    # The order of movement is rolled, and only an aircraft that has moved can be a target.
    for _ in range(20):
        table = sit_down(page, http, PLAYERS, start, charts=charts)
        if "a" in table.get().json()["waiting"]:
            break
    assert table.order("a", "F6").is_success and table.order("g", "F6 target a").is_success
    assert table.order("g", "fire a short").is_success
    expect(page.locator("#news")).to_contain_text(re.compile(r"Hit! Your A takes \d+ hits?\."))


def test_dice_fall_and_a_kill_has_smoke_a_spin_and_a_line_of_text(open_page, http):
    page = open_page(800, 600, reduced_motion="no-preference")
    page.add_init_script(WATCH)
    page.add_init_script(
        "{ const now = performance.now.bind(performance); performance.now = () => 3 * now(); }"
    )
    table = under_the_guns(page, http, boxes=7)
    attack(table)
    assert prompt(page) == "Defeat"
    (shot,) = (each for each in table.get().json()["log"] if each["kind"] == "shot")
    faces, banners, puffs, angles = page.evaluate(
        "[[...seen.faces], [...seen.banners], seen.puffs, seen.angles.size]"
    )
    assert len(faces) > 1 and "+".join(map(str, shot["data"]["dice"])) in faces
    assert "Your A is shot down. The kill goes to G." in banners
    assert puffs > 5 and angles > 2

    page.goto(f"/games/{table.created['id']}/replay")
    press(page, "A turn on")
    expect(page.locator("#news")).to_have_text("A is shot down. The kill goes to G.")


def test_the_panel_lists_what_others_do_and_their_flight_can_be_skipped(open_page, http):
    page = open_page(800, 600, reduced_motion="no-preference")
    # With the clock stopped, no animation can end by itself.
    page.add_init_script("performance.now = () => 0")
    table = under_the_guns(page, http)
    table.order("g", "F8")
    press(page, "Skip")
    line = page.locator("#orders .recent li")
    expect(line).to_have_text(re.compile("^G flies level at 2,000 m."))
    expect(line.get_by_text("To hex 2120, heading N: speed 8 F8")).to_be_hidden()
    line.get_by_text("details").click()
    expect(line.get_by_text("To hex 2120, heading N: speed 8 F8")).to_be_visible()
    expect(line.get_by_role("link", name="R4")).to_have_attribute("href", "/docs/richthofen#r4")
    check_accessible(page)


def test_a_pad_shows_a_hit_as_it_is_announced(open_page, http):
    page = open_page(390, 664, reduced_motion="no-preference")
    page.add_init_script(WATCH)
    hasten(page)
    attack(under_the_guns(page, http))
    prompt(page)
    assert "Hits 7/10" in page.evaluate("seen.padAtHit")


def test_people_appear_by_name_and_the_hash_is_a_tap_away(open_page, http):
    page = open_page()
    table = sit_down(page, http, {"a": "me", "g": "friend"}, sky.scenario())
    joined = table.post(None, "/join", invite=table.created["invites"][0], name="Lothar").json()
    expect(page.locator("#orders > h2")).to_have_text("Waiting for Lothar (G)")
    table.tokens["g"] = joined["token"]
    table.order("g", "F8")
    expect(page.locator("#news")).to_contain_text("Lothar's G flies level at 2,000 m.")
    expect(page.locator("#log")).to_be_visible()
    dice_hash = table.get().json()["seed_hash"]
    expect(page.locator("#log").get_by_text(dice_hash)).to_have_count(1)
    assert dice_hash not in page.locator("body").inner_text()


def test_there_is_no_sound_until_it_is_asked_for_and_the_choice_is_remembered(open_page, http):
    page = open_page(800, 600, reduced_motion="no-preference")
    page.add_init_script(STUB_AUDIO)
    hasten(page)
    table = under_the_guns(page, http)
    page.get_by_text("Menu", exact=True).click()
    attack(table)
    prompt(page)
    assert page.evaluate("heard") == {"contexts": 0, "started": []}

    page.get_by_label("Sound").check()
    table = under_the_guns(page, http)
    page.get_by_text("Menu", exact=True).click()
    expect(page.get_by_label("Sound")).to_be_checked()
    attack(table)
    prompt(page)
    started = page.evaluate("heard.started")
    assert started[0] == "tone" and started.count("noise") > 5, "an engine is heard, and then the guns"
