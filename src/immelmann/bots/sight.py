"""What every bot reads from a view."""

from immelmann.core.protocol import Json

ALOFT = ("flying", "gliding")


def enemies_of(view: Json, aircraft: str) -> dict[str, Json]:
    side = view["aircraft"][aircraft]["side"]
    return {
        name: seen
        for name, seen in view["aircraft"].items()
        if seen["side"] != side and seen["status"] in ALOFT
    }
