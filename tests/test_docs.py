import csv
import re
from pathlib import Path

import pytest

import immelmann
from immelmann.game.registry import rule_systems
from immelmann.lab import bot_game
from immelmann.rules.richthofen.variants import VARIANTS
from immelmann.server import manual

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(name):
    return set(re.findall(r' id="([^"]+)"', manual.pages()[name].html))


@pytest.mark.parametrize("page", [ROOT / "README.md", ROOT / "docs" / "api.md"], ids=lambda page: page.name)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    names = {}
    exec("\n".join(examples), names)
    assert names["game"].outcome


def test_the_example_scenario_loads(tmp_path):
    (example,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/scenarios.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "example.toml").write_text(example, encoding="utf-8")
    assert immelmann.new_game(tmp_path / "example.toml").waiting


@pytest.fixture(params=["today's", "released"])
def example_variant(request, register_variant):
    """Add the docs' example, or else the first release's in the way that its docs gave."""
    if request.param == "released":
        example = (ROOT / "tests/stored/released-variant.txt").read_text("utf-8")
        exec(example, module := {})
        VARIANTS.append((module["ABOUT"], module["apply"]))
    else:
        (example,) = re.findall(
            r"```python\n(.*?)```", (ROOT / "docs/variants.md").read_text("utf-8"), re.DOTALL
        )
        exec(example, {})
    return example


def test_the_example_variant_is_short_and_is_played(example_variant):
    assert len(example_variant.splitlines()) < 50
    for row, modifier in ((14, 1), (15, 0)):
        aircraft = [
            {"id": "pup", "type": "Sopwith Pup", "side": "allied", "at": [20, 12]},
            {"id": "red", "type": "Albatros D.II", "side": "german", "at": [20, row + 8]},
        ]
        aircraft = [each | {"facing": "N", "altitude": 1000} for each in aircraft]
        game = immelmann.new_game({"rules": "richthofen", "aircraft": aircraft}, ["close-in"])
        assert [shot["modifier"] for shot in game.preview("red", "speed 8 F8")["shots"]] == [modifier]
    flown = bot_game.play(game.setup, 1, {"allied": "veteran", "german": "immelmann.bots.ace:quick"})
    assert flown.game.outcome and not flown.failures
    with pytest.raises(immelmann.InputError, match="no such modifiers"):
        immelmann.new_game("pup-v-albatros", ["close-in", "basic"])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path.stem), anchor


def test_every_rule_that_the_referee_cites_has_a_heading():
    source = "".join(
        path.read_text("utf-8") for path in (ROOT / "src/immelmann/rules/richthofen").rglob("*.py")
    )
    cited = {rule.lower() for rule in re.findall(r'"([A-Z][0-9]{1,2}|Orders|basic)"', source)} - {"a3"}
    for letter, page in {"m": "maneuver-cards", "v": "advanced-level", "f": "five-second-game"}.items():
        assert {rule for rule in cited if rule[0] == letter} <= anchors(page)
    assert {f"r{n}" for n in range(1, 25)} | {rule for rule in cited if rule[0] not in "mvf"} <= anchors(
        "richthofen"
    )


@pytest.mark.parametrize(
    ("rules", "pattern"), [("circus", "C[0-9]+|Orders|tailing"), ("patrol", "[PH][0-9]+|Orders")]
)
def test_the_other_games_rules_have_headings_too(rules, pattern):
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src/immelmann/rules" / rules).rglob("*.py"))
    assert {rule.lower() for rule in re.findall(f'"({pattern})"', source)} <= anchors(rules)


@pytest.mark.parametrize("rules", rule_systems())
def test_the_rules_page_lists_the_ratings_that_are_played(rules):
    page = (ROOT / "docs/aircraft.md").read_text(encoding="utf-8")
    with (ROOT / f"src/immelmann/rules/{rules}/charts/aircraft.csv").open(encoding="utf-8") as chart:
        for name, _shape, _nation, *ratings, _origin in list(csv.reader(chart))[1:]:
            assert f"| {' | '.join([name, *ratings])} |" in page
