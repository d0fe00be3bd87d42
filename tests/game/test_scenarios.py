import contextlib
import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

import immelmann
from immelmann.game.setup import library, library_by_difficulty, mission_names
from immelmann.lab import balance
from tests.sky import allied, events, german, play_out, scenario
from tools.balance import PAGE, faults, table

TOML = """\
title = "Près de Bapaume"
rules = "richthofen"

[[aircraft]]
id = "pup"
type = "sopwith  pup"
side = "allied"
at = "2010"
facing = "s"
altitude = 2000

[[aircraft]]
id = "alb"
type = "Albatros DII"
side = "german"
at = [20, 30]
facing = "N"
altitude = 2000
ratings = { schedule = "C" }
"""


@pytest.mark.parametrize("name", [name for name, raw in library().items() if raw["rules"] != "richthofen"])
@pytest.mark.parametrize("every_seed", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_each_scenario_of_the_other_games_ends_and_sees_hits(name, every_seed):
    games = []
    for seed in range(3):
        games.append(play_out(immelmann.new_game(name, seed=seed), seed=seed))
        if events(games[-1], "damage") and not every_seed:
            break
    assert all(game.outcome for game in games)
    assert any(events(game, "damage") for game in games)


@pytest.mark.parametrize(
    "name",
    [name for name, raw in library().items() if raw["rules"] == "richthofen" and not mission_names(raw)],
)
@pytest.mark.parametrize("seeds", [1, pytest.param(3, marks=pytest.mark.slow)])
def test_each_built_in_dogfight_has_a_sector_and_a_shot_by_turn_3(name, seeds):
    for seed in range(seeds):
        game = play_out(immelmann.new_game(name, seed=seed), seed=seed)
        assert events(game, "shot")[0]["turn"] <= 3
    assert [mission["kind"] for mission in game.view()["missions"]] == ["hold-sector"]


@pytest.mark.parametrize("name", [name for name, raw in library().items() if mission_names(raw)])
def test_each_built_in_mission_plays_to_its_end(name):
    game = play_out(immelmann.new_game(name, seed=1), "veteran")
    assert game.outcome and events(game, "shot")


def test_nobody_is_shot_at_on_the_first_turn_of_the_first_fight():
    """The novice takes any shot that it can reach, and neither side reaches one."""
    game, novice = immelmann.new_game("first-fight", seed=1), immelmann.bot("novice", seed=1)
    while game.state.turn == 1:
        aircraft = next(iter(game.waiting))
        game.play(aircraft, novice.choose(game.view(aircraft), aircraft))
    assert not events(game, "shot")


def test_the_library_is_whole_and_its_balance_is_published():
    assert len(library()) >= 18 and all(raw["briefing"] for raw in library().values())
    kinds = {kind for raw in library().values() for kind in mission_names(raw)}
    assert kinds == {"photographs", "strafing", "bombing", "balloons", "ground guns"}
    assert list(balance.measured()) == list(library_by_difficulty()) and not faults(balance.measured())
    assert table(balance.measured()) in PAGE.read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_as_people_save_it(tmp_path, encoding, line_end):
    path = tmp_path / "mine.toml"
    path.write_bytes(TOML.replace("\n", line_end).encode(encoding))
    view = immelmann.new_game(path).view()
    pup, albatros = view["aircraft"].values()
    assert (view["scenario"]["title"], pup["at"], pup["facing"]) == ("Près de Bapaume", [20, 10], "S")
    assert (albatros["type"], albatros["ratings"]["schedule"]) == ("Albatros D.II", "C")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("title", "titel", "unknown key 'titel'; did you mean 'title'"),
        ('"richthofen"', '"richtofen"', "rules: .*did you mean 'richthofen'"),
        ('rules = "richthofen"', "", "'rules' is missing"),
        ('facing = "s"', 'facng = "s"', r"unknown key 'facng'; did you mean 'facing'\? \(aircraft 1\)"),
        ('facing = "s"', "", r"pup needs a facing \(aircraft 1, key 'facing'\)"),
        ('facing = "s"', 'facing = "E"', "nothing faces 'E' on this board.*key 'facing'"),
        ("sopwith  pup", "Sopwith Pop", "did you mean 'Sopwith Pup'.*key 'type'"),
        ('"allied"', '"alied"', "did you mean 'allied'.*key 'side'"),
        ('"allied"', '"german"', "each side needs 1 to 8"),
        ('"2010"', '"4210"', "off the board.*key 'at'"),
        ('"2010"', '"2030"', "same hex at the same height"),
        ('"2010"', '"x"', "place must be .column, row.*key 'at'"),
        ("altitude = 2000", "altitude = 2025", "height must be a multiple of 50.*key 'altitude'"),
        ("altitude = 2000", "altitude = 9000", "ceiling.*key 'altitude'"),
        ("altitude = 2000", 'altitude = "high"', "'high' is not a whole number.*key 'altitude'"),
        ("altitude = 2000", "altitude = 2000\nspeed = 15", "speed must be 3 to 9.*key 'speed'"),
        ("altitude = 2000", "altitude = 2000\nhits = 8", "8 would already be down.*key 'hits'"),
        ('"alb"', '"PUP"', "used twice"),
        ('"alb"', '"rear"', "id 'rear'"),
        ("schedule", "shedule", "unknown key 'shedule'; did you mean 'schedule'.*key 'ratings'"),
        ('"C"', '"F"', "unknown value 'F'.*key 'ratings.schedule'"),
        ('schedule = "C"', "max_dive = 125", "ratings.max_dive"),
        ('schedule = "C"', "max_speed = 500", "ratings.max_speed"),
        ('schedule = "C"', "min_speed = 12", "min_speed 12 is over max_speed"),
        ("title", 'variants = ["basik"]\ntitle', "did you mean 'basic'"),
        ("title", 'missions = [{ kind = "hold sektor" }]\ntitle', "did you mean 'hold-sector'"),
        ("title", "turns = 0\ntitle", "turns"),
        ('id = "pup"', "id = pup", "line 5"),
        ("title", "deep = " + "[" * 5000 + "\ntitle", "nested too deeply"),
        ("title", "a." * 400_000 + "title", "nested too deeply"),
        ('"richthofen"', "\u201crichthofen\u201d", "straight quotation marks"),
        ("title", "#" * 1_000_001 + "\ntitle", "limit of 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_scenario_names_its_file_and_key(tmp_path, old, new, message):
    path = tmp_path / "mine.toml"
    path.write_text(TOML.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(immelmann.InputError, match=f"mine.toml: .*{message}"):
        immelmann.new_game(path)


@pytest.mark.parametrize(
    ("given_as", "message"),
    [
        ("pup-v-albatross", "did you mean 'pup-v-albatros'"),
        ("none.toml", "cannot be read"),
        (7, "expected the path"),
    ],
)
def test_a_scenario_that_is_not_there(given_as, message):
    with pytest.raises(immelmann.InputError, match=message):
        immelmann.new_game(given_as)


def test_variants_add_and_without_removes():
    game = immelmann.new_game(scenario(variants=["basic"]), variants=["deflection"], without=["basic"])
    assert game.view()["scenario"]["variants"] == ["deflection"]


def test_eight_a_side_play_and_nine_are_refused():
    aircraft = [
        make(f"{make.__name__}{n}", (15 + n, row))
        for make, row in ((german, 24), (allied, 12))
        for n in range(8)
    ]
    assert len(events(play_out(immelmann.new_game(scenario(*aircraft, turns=1), seed=1)), "move")) == 16
    with pytest.raises(immelmann.InputError, match="has 9"):
        immelmann.new_game(scenario(*aircraft, german()))


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner, max_size=3),
    max_leaves=4,
)


def damaged(data, value):
    """A copy with one part, at any depth, replaced by junk."""
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 9)) == 9:
        return data.draw(junk)
    value = copy.copy(value)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value[key] = damaged(data, value[key])
    return value


@given(st.data())
def test_a_damaged_scenario_gives_a_game_or_our_own_error(data):
    whole = scenario(
        missions=[{"kind": "hold-sector", "at": [5, 5], "lowest": 100}], variants=["basic"], turns=3
    )
    key = data.draw(st.sampled_from(list(whole)))
    with contextlib.suppress(immelmann.InputError):
        game = immelmann.new_game(whole | {key: damaged(data, whole[key])})
        assert game.waiting or game.outcome
