"""Fights under the maneuver cards, with the deal found by trying seeds."""

import immelmann
from tests.sky import MISS, allied, german, scenario


def attacked(*others, seed=0, variants=(), attacker=None, defender=None, order="F8"):
    """The German has flown up behind the Allied aircraft, at 2119 facing north, and missed."""
    target = allied(**{"at": (21, 19), "facing": "N", "schedule": "C"} | (defender or {}))
    playing = scenario(german(**(attacker or {})), target, *others)
    game = immelmann.new_game(playing, ["maneuver-cards", *variants], seed=seed)
    game.play("g", order)
    if game.waiting == {"g": "fire"}:
        game.play("g", "fire a", dice=MISS)
    return game


def pup_attacked(seed):
    """Turner's example, with the aircraft as the charts give them."""
    start = {"facing": "N", "altitude": 2000}
    aircraft = [
        {"id": "g", "type": "Albatros D.II", "side": "german", "at": [21, 29], **start},
        {"id": "a", "type": "Sopwith Pup", "side": "allied", "at": [21, 19], **start},
    ]
    game = immelmann.new_game({"rules": "richthofen", "aircraft": aircraft}, ["maneuver-cards"], seed=seed)
    game.play("g", "F9")
    game.play("g", "fire a", dice=MISS)
    return game


def hand(game, aircraft):
    return game.view(aircraft)["aircraft"][aircraft].get("hand", [])


def dealt(start, wanted):
    """The first seed's game in which `a` maneuvers and the hands are as wanted."""
    for seed in range(3000):
        game = start(seed)
        hold_fire(game)
        game.play("a", "maneuver")
        if wanted(game):
            return game
    raise AssertionError("no seed gives such a deal")


def holding(card, followed, *others, **options):
    def wanted(game):
        return card in hand(game, "a") and (card in hand(game, "g")) == followed

    return dealt(lambda seed: attacked(*others, seed=seed, **options), wanted)


def played(card, followed, *others, **options):
    game = holding(card, followed, *others, **options)
    game.play("a", card)
    return game


def hold_fire(game):
    while "fire" in game.waiting.values():
        game.play(next(iter(game.waiting)), "hold")
