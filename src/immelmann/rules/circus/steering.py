"""Building a plot step by step. Any legal beginning can be finished, by flying straight on."""

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.rules.circus import flight
from immelmann.rules.circus.notation import Plot, legs_of, read_plot
from immelmann.rules.circus.parts import GameConfig
from immelmann.rules.circus.state import Plane


def steer(config: GameConfig, plane: Plane, order: str) -> Json:
    plot, mode = read_plot(order), config.mode(plane.id)
    flying = flight.set_off(plane, config.cards[plane.id].ratings, plot.change, plot.pitch)
    path = flight.walk(flying, mode, plot)
    steps = [step.step for step in path]

    def written(steps: list[str]) -> Plot:
        legs = legs_of(plane.facing, (step for step in steps if step != "exit")) if steps else ()
        return plot._replace(legs=legs, exits="exit" in steps)

    def offer(step: str) -> Json:
        try:
            if plot.exits:
                raise IllegalOrder("C6", "nothing may follow 'exit'")
            flight.walk(flying, mode, written([*steps, step]))
        except IllegalOrder as refusal:
            return {"refusal": {"rule": refusal.rule, "message": refusal.reason}}
        return {"order": str(written([*steps, step]))}

    left = flight.points_left(flying, path)
    return {
        "order": str(written(steps)),
        "back": str(written(steps[:-1])),
        "path": flight.path_summary(path),
        "mp_left": left,
        "finished": not left,
        "next": {step: offer(step) for step in ("L", "F", "R", "exit")},
    }
