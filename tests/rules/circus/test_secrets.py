"""C2's sealed orders, and the variant `tailing`."""

import pytest

import immelmann
from immelmann.game.verify import verify
from tests.rules.circus.sorties import SIGHTS, allied, german, hold_fire, sortie
from tests.sky import events, refused, seen


def three():
    return sortie(german(), german("h", at=(3, 30)))


def test_others_see_who_has_plotted_and_never_what():
    one, other = three(), three()
    one.play("g", "10A")
    other.play("g", "RS 1 CL 4A 3F")
    assert one.waiting == {"h": "plot", "a": "plot"}
    for viewer in (["a"], ["h"], []):
        assert one.view(*viewer) == other.view(*viewer)
    assert seen(other, "g")["sealed"]["order"] == "RS 1 CL 4A 3F"
    assert seen(other, "g")["at"] == [21, 28]


def test_a_second_plot_replaces_the_first_and_tells_nobody():
    game = three()
    decision = game.view("g")["decisions"]["g"]["id"]
    game.play("g", "10A")
    game.play("a", "10D")
    before = game.view("a")
    game.play("g", "RS 1 9A")
    assert game.view("a") == before
    assert game.view("g")["decisions"]["g"] == {"id": decision, "kind": "plot", "submitted": True}
    game.undo("a")
    game.play("a", "RS 2 8D")
    game.play("h", "10A")
    assert [event["data"]["order"] for event in events(game, "move")] == ["RS 1 9A", "10A", "RS 2 8D"]
    assert not game.view("g", "h", "a")["can_undo"]
    assert verify(game).difference is None


def test_undo_withdraws_a_plot_and_its_replacements():
    game = three()
    game.play("g", "10A")
    game.play("g", "RS 1 9A")
    game.undo("g")
    assert "g" in game.waiting and "sealed" not in seen(game, "g")


def test_a_plot_may_be_changed_a_hundred_times():
    game = three()
    for _ in range(101):
        game.play("g", "10A")
    refused(game, "g", "10A", "Orders")


def test_orders_to_fire_are_secret_too():
    one, other = (sortie(german(), allied(at=(21, 25))) for _ in range(2))
    one.play("g", "fire a")
    other.play("g", "hold")
    assert one.view("a") == other.view("a")
    other.play("g", "fire a")
    other.play("a", "hold")
    other.play("a", "hold")
    assert [event["aircraft"] for event in events(other, "shot")] == ["g"]


def test_return_fire_is_secret_until_all_have_answered_and_so_is_an_empty_gun():
    views = []
    for ammo, answer in [(10, "fire g"), (10, "hold"), (0, "hold")]:
        pairs = german(), german("h", at=(5, 28)), allied(at=(21, 25), ammo=ammo), allied("b", at=(5, 25))
        game = sortie(*pairs)
        for aircraft, order in [
            ("g", "fire a"),
            ("h", "fire b"),
            ("a", "hold"),
            ("b", "hold"),
            ("a", answer),
        ]:
            game.play(aircraft, order)
        assert game.waiting == {"b": "fire"}
        views.append(game.view("g", "h", "b"))
    assert views[0] == views[1] == views[2]


def test_the_plots_fly_once_the_last_to_owe_one_resigns():
    game = three()
    game.play("g", "10A")
    game.play("a", "10D")
    game.act("resign", aircraft="h")
    assert game.view()["turn"] == 2


def chase(*aircraft, dice=(SIGHTS,) * 12):
    game = sortie(*aircraft, variants=["tailing"], dice=dice)
    hold_fire(game)
    return game


def test_a_tailer_sees_the_plot_once_all_the_others_are_in_and_final():
    game = chase(german(), german("h", at=(3, 30)), allied(at=(21, 25), facing="A"))
    assert game.waiting == {"h": "plot", "a": "plot"}
    game.play("a", "10A")
    assert "sealed" not in game.view("g")["aircraft"]["a"]
    game.play("a", "4A 4B")
    game.play("h", "10A")
    assert game.waiting == {"g": "plot"}
    assert game.view("g")["aircraft"]["a"]["sealed"]["order"] == "4A 4B"
    assert "sealed" not in game.view("g")["aircraft"]["h"]
    assert all("4A 4B" not in str(game.view(*viewer)) for viewer in (["h"], []))
    refused(game, "a", "10A", "C2")
    assert not game.view("a", "h")["can_undo"]
    imagined = immelmann.imagine(game.view("g"))
    imagined.play("g", "RS 3 7A")
    assert seen(imagined, "a")["at"] == [25, 19]


@pytest.mark.parametrize(
    ("at", "facing", "altitude", "tails"),
    [
        ((21, 20), "A", 5000, True),
        ((21, 19), "A", 5000, False),
        ((21, 25), "A", 6000, False),
        ((21, 25), "B", 5000, True),
        ((21, 25), "C", 5000, False),
        ((23, 27), "A", 5000, True),
        ((23, 28), "B", 5000, False),
    ],
)
def test_where_a_tailer_must_be(at, facing, altitude, tails):
    assert ("g" not in chase(german(), allied(at=at, facing=facing, altitude=altitude)).waiting) == tails


def test_a_tailer_must_have_sighted_its_quarry():
    assert "g" in chase(german(), allied(at=(21, 22), facing="A"), dice=[6, 6]).waiting


def test_one_that_is_tailed_tails_nobody():
    game = chase(german(), allied(at=(21, 25), facing="A"), german("h", at=(21, 22)))
    assert game.view()["sequence"]["quarries"] == {"g": "a"}


def test_under_tailing_head_on_fire_counts_as_crossing():
    game = sortie(german(), allied(at=(21, 25)), variants=["tailing"])
    assert game.preview("g", "fire a")["shots"][0]["modifier"] == 2
