"""Small fights set up by hand. Ratings are given outright, so that no test leans on the derived ones."""

import pytest

import immelmann

RATINGS = {
    "max_speed": 10,
    "min_speed": 3,
    "max_damage": 20,
    "ammo": 10,
    "ceiling": 5000,
    "max_climb": 300,
    "max_dive": 400,
    "dive_speed": 8,
    "overdive_speed": 9,
    "schedule": "B",
    "guns": "A",
}
TWO_SEATER = "Bristol F.2B"
MISS = [1, 1]


def plane(id, side, at, facing, altitude=2000, speed=8, type="Albatros D.II", kills=0, hits=0, **ratings):
    return {
        "id": id,
        "type": type,
        "side": side,
        "at": list(at),
        "facing": facing,
        "altitude": altitude,
        "speed": speed,
        "kills": kills,
        "hits": hits,
        "ratings": RATINGS | ratings,
    }


def german(id="g", at=(21, 28), facing="N", **more):
    """Moves first. F8 takes it to 2120."""
    return plane(id, "german", at, facing, **more)


def allied(id="a", at=(3, 3), facing="S", **more):
    """Far from everyone, unless it is placed."""
    return plane(id, "allied", at, facing, **more)


def scenario(*aircraft, **more):
    sides = {each["side"] for each in aircraft}
    extras = [make() for side, make in (("german", german), ("allied", allied)) if side not in sides]
    return {"rules": "richthofen", "aircraft": [*aircraft, *extras], **more}


def fight(*aircraft, **more):
    return immelmann.new_game(scenario(*aircraft, **more), seed=1)


def seen(game, aircraft):
    return game.view(aircraft)["aircraft"][aircraft]


def events(game, kind, *viewer):
    return [event for event in game.view(*viewer)["log"] if event["kind"] == kind]


def refused(game, aircraft, order, rule):
    """Check that the order is refused under this rule and changes nothing. Gives the message."""
    before = game.view(aircraft)
    with pytest.raises(immelmann.IllegalOrder) as refusal:
        game.play(aircraft, order)
    assert refusal.value.rule == rule, refusal.value
    assert rule in str(refusal.value)
    assert game.view(aircraft) == before
    return str(refusal.value)


def guns(shots):
    return sorted((shot["firer"], shot["gun"], shot["target"]) for shot in shots)


def dice(total):
    return [total // 2, total - total // 2]


def long_duel(variant):
    """A finished game of Dawn Patrol with early damage. Novices often end one on its first turn."""
    for seed in range(50):
        game = play_out(immelmann.new_game("se5a-v-albatros", [variant], seed=seed))
        view = game.view("se5a", "albatros")
        if view["turn"] >= 3 and any(each["kind"] == "damage" and each["turn"] < 3 for each in view["log"]):
            return game
    raise AssertionError("fifty seeds gave no such game")


def play_out(game, level="novice", seed=0):
    pilot = immelmann.bot(level, seed=seed)
    while game.waiting:
        aircraft = next(iter(game.waiting))
        game.play(aircraft, pilot.choose(game.view(aircraft), aircraft))
    return game
