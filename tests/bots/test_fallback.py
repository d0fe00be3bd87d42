import pytest

import immelmann
from immelmann.bots.fallback import fallback
from immelmann.game.game import Game
from tests import sky
from tests.rules.circus import sorties
from tests.rules.patrol import patrols

FASTEST = {
    sky: {"speed": 20, "max_speed": 20, "max_dive": 1000, "dive_speed": 20, "overdive_speed": 20}
    | {"schedule": "E", "rear_ammo": 10},
    sorties: {"speed": 16, "max_speed": 16, "turn_mode": "B"},
    patrols: {"speed": 200, "top": [200] * 4, "turn": [200] * 4, "max_dive": 3000},
}


def largest(fights, *variants):
    lines = [(fights.german, "g", 21), (fights.allied, "a", 15)]
    aircraft = [
        make(f"{letter}{n}", at=(14 + 2 * n, row), **FASTEST[fights])
        for make, letter, row in lines
        for n in range(8)
    ]
    return immelmann.new_game(fights.scenario(*aircraft), variants, seed=1)


@pytest.mark.parametrize(
    ("fights", "variants", "listed_kinds"),
    [(sky, ["advanced"], {"fire"}), (sorties, [], {"fire", "give-way"}), (patrols, [], None)],
    ids=["richthofen", "circus", "patrol"],
)
def test_in_the_largest_game_it_reads_few_orders_and_flies_nobody_off_the_board(
    fights, variants, listed_kinds, monkeypatch
):
    """Dawn Patrol's moves begin to be listed at once. In the other games a move must not be listed at all."""
    game, legal, read = largest(fights, *variants), Game.legal, []

    def noting(game, aircraft):
        assert listed_kinds is None or game.waiting[aircraft] in listed_kinds
        for order in legal(game, aircraft):
            read.append(order)
            yield order

    monkeypatch.setattr(Game, "legal", noting)
    while game.waiting and game.turn <= 4:
        read.clear()
        aircraft = next(iter(game.waiting))
        game.play(aircraft, fallback(game, aircraft))
        assert len(read) <= 1
    assert game.turn == 5
    assert "left" not in {seen["status"] for seen in game.view()["aircraft"].values()}


def test_it_finishes_a_move_that_has_stopped_over_a_target():
    game = sky.fight(sky.german(), sky.allied(at=(21, 24), facing="N"), variants=["advanced"])
    game.play("g", "F4")
    assert game.waiting == {"g": "fire"}
    game.play("g", fallback(game, "g"), dice=sky.MISS)
    assert fallback(game, "g") == "F4"


def test_an_aircraft_that_can_only_leave_is_given_its_exit():
    game = sorties.sortie(sorties.german(at=(21, 1)))
    assert game.preview("g", fallback(game, "g"))["status"] == "left"
