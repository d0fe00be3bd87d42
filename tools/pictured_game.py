"""This is the game that docs/first-game.md tells and `tools.pictures` photographs."""

import immelmann
from immelmann.game.game import Game

SCENARIO, SEED, ENEMY_LEVEL = "first-fight", 13, "novice"
PLAYER, ENEMY = "nieuport", "fokker"
# The enemy's orders are those that the bot gives under this seed. `tools.pictures` stops if it gives others.
ORDERS = [
    (PLAYER, "speed 9 F9"),
    (ENEMY, "speed 7 climb 100 F6"),
    (PLAYER, "speed 7 F7"),
    (ENEMY, "speed 5 dive 250 F2 D3 L F3"),
    (ENEMY, "fire nieuport"),
    (PLAYER, "speed 7 dive 250 F1 D1 L D2 L F2 LL F2"),
    (PLAYER, "fire fokker"),
    (ENEMY, "speed 7 F1 RR F1 R F1"),
    (PLAYER, "speed 9 F3 R F1 RR F2"),
    (PLAYER, "fire fokker"),
]
# A picture is taken for the order with this index, when its hexes are lit or when it has been chosen.
PICTURED = {(0, "lit"): "start", (5, "lit"): "choices", (5, "chosen"): "move", (6, "chosen"): "fire"}
FILMED = (8, 9)


def after(orders: int) -> Game:
    """Return the game as it stands after so many of its orders."""
    game = immelmann.new_game(SCENARIO, seed=SEED)
    for aircraft, order in ORDERS[:orders]:
        game.play(aircraft, order)
    return game
