"""These functions measure what a player can see and tap."""

SMALLEST = 32

# An element is in view if it is the topmost thing in the window at its middle and near each corner.
OUT_OF_VIEW = """elements => elements.filter((element) => {
    const {left, top, right, bottom} = element.getBoundingClientRect();
    const corners = [left + 5, right - 5].flatMap((x) => [[x, top + 5], [x, bottom - 5]]);
    const points = [[(left + right) / 2, (top + bottom) / 2], ...corners];
    return !points.every((point) => element.contains(document.elementFromPoint(...point)));
}).map((element) => element.outerHTML.slice(0, 120))"""

# A counter's box is the middle 48 units of its cell, whichever way it faces.
BOXES = """all => all.filter((each) => each.checkVisibility({visibilityProperty: true})).map((each) => {
    let box = each.getBoundingClientRect();
    if (each.matches(".counter")) {
        const [{e: x, f: y}, half] = [each.getScreenCTM(), 24 * each.ownerSVGElement.getScreenCTM().a];
        box = new DOMRect(x - half, y - half, 2 * half, 2 * half);
    }
    return {...box.toJSON(), kind: each.classList[0] ?? each.tagName, name: each.textContent};
})"""

# Overlays let taps through, so they are made solid while the points are tried.
UNCOVERED_SHARE = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".legend, .overlay > * { pointer-events: auto } #air > * { display: none }");
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    let [tried, seen] = [0, 0];
    for (let x = 5; x < innerWidth; x += 10) for (let y = 5; y < innerHeight; y += 10) {
        tried++;
        if (document.elementFromPoint(x, y).id === "air") seen++;
    }
    document.adoptedStyleSheets = document.adoptedStyleSheets.slice(0, -1);
    return seen / tried;
}"""


def boxes(page, selector):
    return page.locator(selector).evaluate_all(BOXES)


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 0.5 and down > 0.5


def is_on_the_board(page, box):
    [board] = boxes(page, "#board")
    x, y = (box["left"] + box["right"]) / 2, (box["top"] + box["bottom"]) / 2
    return board["left"] < x < board["right"] and board["top"] < y < board["bottom"]


def check_in_view(page, selector):
    assert page.locator(selector).count(), f"there is no {selector}"
    assert page.locator(selector).evaluate_all(OUT_OF_VIEW) == []


def check_large_enough(page, selector):
    found = boxes(page, selector)
    assert found, f"there is no {selector}"
    assert [box for box in found if round(min(box["width"], box["height"])) < SMALLEST] == []


def check_frame(page):
    """Check that the page does not scroll, pads and news are in view, and no control is too small."""
    whole = page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
    assert whole == [page.viewport_size["width"], page.viewport_size["height"]]
    check_in_view(page, ".pad > button, .news")
    check_large_enough(page, "button, summary, select, .button, .facing circle")


def check_target(page, selector):
    """Check that a target is on the screen, and that no control, key or label lies over its middle."""
    [box] = boxes(page, selector)
    assert is_on_the_board(page, box)
    inset = box["width"] / 4
    middle = {side: box[side] + inset for side in ("left", "top")}
    middle |= {side: box[side] - inset for side in ("right", "bottom")}
    assert [
        each for each in boxes(page, "button, .legend, .facing, .tag rect") if overlap(each, middle)
    ] == []
