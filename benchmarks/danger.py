"""The server's processor time for the lit hexes and their danger, against an earlier release's lit hexes.

Give the folder in which that release is checked out. Other load on the machine hardly changes these figures.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil

from benchmarks.report import Report
from immelmann.core.data import Json
from tools.serving import Server, serving

MOST_SETTINGS = 30
ME = {"id": "me", "type": "Fokker D.VII", "side": "german", "at": "2118", "facing": "N", "altitude": 3000}
SPAD = {"id": "spad", "type": "SPAD XIII", "side": "allied", "at": "2114", "facing": "NE", "altitude": 3000}
BRISTOL = SPAD | {"id": "bristol", "type": "Bristol F.2B", "at": "2415", "facing": "SE"}
CAMEL = SPAD | {"id": "camel", "type": "Sopwith Camel", "at": "1816", "facing": "S"}
DUEL = {"rules": "richthofen", "aircraft": [ME, SPAD]}
MELEE = {"rules": "richthofen", "aircraft": [ME, SPAD, BRISTOL, CAMEL]}
FIGHTS: dict[str, Json] = {
    "A duel": DUEL,
    "One against three": MELEE,
    "A duel under advanced": DUEL | {"variants": ["advanced"]},
    "One against three under advanced": MELEE | {"variants": ["advanced"]},
    "A duel with shadowing": DUEL | {"variants": ["five-second", "shadowing"]},
    "Flying Circus": {"rules": "circus", "aircraft": [ME, SPAD | {"at": "2414"}]},
    "Dawn Patrol": {"rules": "patrol", "aircraft": [ME | {"at": [0, 0]}, SPAD | {"at": [3, -8]}]},
}


@contextmanager
def both_releases(checkout: Path) -> Iterator[tuple[Server, Server]]:
    """Run the server of the release in this folder, and then today's."""
    if not (checkout / "src/immelmann").is_dir():
        sys.exit(f"{checkout} has no src/immelmann; give the folder of an earlier release")
    earlier = os.environ | {"PYTHONPATH": str(checkout.resolve() / "src")}
    with (
        tempfile.TemporaryDirectory() as data,
        serving(Path(data, "then"), env=earlier) as then,
        serving(Path(data, "now")) as now,
    ):
        yield then, now


def create(server: Server, scenario: Json) -> tuple[str, str]:
    """Start a game in which the aircraft `me` is to move. Return its id, and that aircraft's token."""
    others = [each["id"] for each in scenario["aircraft"] if each["id"] != "me"]
    asked = {"scenario": scenario, "seats": [{"aircraft": each, "player": "me"} for each in (["me"], others)]}
    with httpx.Client(base_url=f"{server.url}/api", timeout=60, trust_env=False) as http:
        while True:  # In Dawn Patrol, the dice may have the enemy move first.
            game = http.post("/games", json=asked).raise_for_status().json()
            headers = {"Authorization": f"Bearer {game['tokens'][0]}"}
            if "me" in http.get(f"/games/{game['id']}", headers=headers).raise_for_status().json()["waiting"]:
                return game["id"], game["tokens"][0]


def server_seconds(server: Server) -> float:
    """Return the processor time that the server and its workers have used."""
    process = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(recursive=True)))


def milliseconds(server: Server, scenario: Json, question: str) -> float:
    """Return the mean time of a question about the first move, over an even spread of speeds and heights."""
    game_id, token = create(server, scenario)
    base, headers = f"{server.url}/ui/games/{game_id}", {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=base, headers=headers, timeout=120, trust_env=False) as http:
        controls = http.get("/controls", params={"aircraft": "me"}).raise_for_status().json()["controls"]
        allowed = [each for each in controls if "refusal" not in each]
        first, *others = (
            {"aircraft": "me", "speed": each["speed"], "notch": each["notch"]}
            for each in allowed[:: 1 + len(allowed) // MOST_SETTINGS]
        )
        # The first request may have to wait for a worker to start, and to import the game.
        http.get(f"/{question}", params=first).raise_for_status()
        began = server_seconds(server)
        for setting in others:
            http.get(f"/{question}", params=setting).raise_for_status()
        return (server_seconds(server) - began) / len(others) * 1e3


def main(checkout: Path, names: list[str]) -> bool:
    report = Report()
    with both_releases(checkout) as (then, now):
        milliseconds(now, FIGHTS["Flying Circus"], "danger")  # This waits for the workers to start.
        for name in names or FIGHTS:
            asked = (then, "reach"), (now, "reach"), (now, "danger")
            earlier, lit, danger = (milliseconds(server, FIGHTS[name], each) for server, each in asked)
            print(f"{name}: {earlier:.1f} ms then, {lit:.1f} ms now, danger {danger:.1f} ms")
            report.at_most(f"{name}, the lit hexes", lit / earlier, 1, "times the earlier time")
            report.at_most(f"{name}, the danger", danger / earlier, 3, "times the earlier time")
    return report.missed


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]) if sys.argv[1:] else __doc__)
