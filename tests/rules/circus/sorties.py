"""Small Flying Circus fights set up by hand, with ratings given outright."""

import immelmann
from tests.sky import seen

RATINGS = {
    "max_speed": 10,
    "min_speed": 4,
    "turn_mode": "C",
    "climb_steps": 3,
    "ceiling": 10_000,
    "guns": "twin",
    "rear_gun": "none",
    "drum": False,
}
SIGHTS, FAILS = 1, 6
UNHURT = 6
UNARMED = {"guns": "none", "speed": 4}


def plane(id, side, at, facing, altitude=5000, speed=10, hits=0, **ratings):
    entry = {"id": id, "type": "Albatros D.II", "side": side, "at": list(at), "facing": facing}
    return entry | {"altitude": altitude, "speed": speed, "hits": hits, "ratings": RATINGS | ratings}


def german(id="g", at=(21, 28), facing="A", **more):
    return plane(id, "german", at, facing, **more)


def allied(id="a", at=(43, 2), facing="D", **more):
    """Far from everyone, unless it is placed."""
    return plane(id, "allied", at, facing, **more)


def scenario(*aircraft, **more):
    sides = {each["side"] for each in aircraft}
    extras = [make() for side, make in (("german", german), ("allied", allied)) if side not in sides]
    return {"rules": "circus", "aircraft": [*aircraft, *extras], **more}


def sortie(*aircraft, dice=None, **more):
    return immelmann.new_game(scenario(*aircraft, **more), seed=1, dice=dice)


def hold_fire(game):
    while "fire" in game.waiting.values():
        game.play(next(iter(game.waiting)), "hold")


def turn(game, dice=None, **plots):
    """Hold any fire, then plot. Those without a plot fly straight on as slowly as they may."""
    hold_fire(game)
    number = game.view()["turn"]
    while "plot" in game.waiting.values() and game.view()["turn"] == number:
        aircraft = next(iter(game.waiting))
        seen = game.view()["aircraft"][aircraft]
        slowest = max(seen["ratings"]["min_speed"], seen["speed"] - 3)
        game.play(aircraft, plots.get(aircraft) or next(game.legal(aircraft, speed=slowest)), dice=dice)
        dice = None


def facing_off(distance, facing="D", firer=None, target=None, dice=(SIGHTS, SIGHTS), **more):
    """The German points north at the Allied aircraft, which has no guns unless it is given them."""
    enemy = allied(at=(21, 28 - distance), facing=facing, **{"guns": "none"} | (target or {}))
    return sortie(german(**firer or {}), enemy, dice=dice if distance > 4 else None, **more)


def shot(game, order="fire a"):
    (only,) = game.preview("g", order)["shots"]
    return only


def field(**ratings):
    """The hexes that an aircraft in 2118, facing north, can fire into."""
    places = [(column, row) for column in range(17, 26) for row in range(8, 24) if (column, row) != (21, 18)]
    firer = german(at=(21, 18), **ratings)
    return {at for at in places if sortie(firer, allied(at=at), dice=[SIGHTS] * 2).waiting.get("g") == "fire"}


def meeting(dice, mode="C", *others):
    """Both plot to 2120, one from the south and one from the north."""
    pair = german(at=(21, 24), turn_mode=mode, **UNARMED), allied(at=(21, 16), **UNARMED)
    game = sortie(*pair, *others)
    turn(game, dice=dice)
    return game


def place(game, aircraft):
    return seen(game, aircraft)["at"], seen(game, aircraft)["facing"]
