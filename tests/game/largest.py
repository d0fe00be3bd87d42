"""The largest legal game: eight a side for 200 turns of the Five-Second Game, with eight balloons."""

import immelmann

SITES = 8


def scenario(turns):
    """The aircraft circle low over the enemy's gun sites, so that those are asked to fire in every turn."""
    aircraft, missions = [], []
    for side, row in (("allied", 6), ("german", 28)):
        for n in range(8):
            entry = {
                "id": f"{side}-{n}",
                "type": "Sopwith Camel",
                "side": side,
                "facing": "N",
                "altitude": 300,
            }
            aircraft.append(entry | {"at": [2 + 5 * n, row], "speed": 4, "ratings": {"min_speed": 2}})
        for n in range(4):
            sites = [[4 + 10 * n + 5 * (k % 2), row - 1 + k // 2] for k in range(SITES)]
            missions.append({"kind": "balloons", "side": side, "at": [7 + 10 * n, row - 4], "sites": sites})
    return {"rules": "richthofen", "turns": turns, "aircraft": aircraft, "missions": missions}


def play(turns=200):
    """Return the game at its end. Nobody fires, so that every piece lasts."""
    game = immelmann.new_game(scenario(turns), ["five-second"], seed=1)
    while game.waiting:
        aircraft, kind = next(iter(game.waiting.items()))
        game.play(aircraft, "F2 R" if kind == "move" else "hold")
    return game
