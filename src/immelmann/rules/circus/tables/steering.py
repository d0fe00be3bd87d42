"""Builds a plot step by step, for the page. Any legal beginning can be finished by flying straight on."""

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.rules.circus import paths
from immelmann.rules.circus.notation import AFTER_EXIT, Plot, legs_of, read_plot
from immelmann.rules.circus.parts import GameConfig
from immelmann.rules.circus.state import Plane


def steer(config: GameConfig, plane: Plane, order: str) -> Json:
    """Return where an unfinished plot has got to, and the order or the refusal for each next step."""
    plot = read_plot(order)
    flying = config.set_off(plane, plot.change, plot.pitch)
    path = paths.walk(config, flying, plot, unfinished=True)
    steps = [step.step for step in path]

    def written(steps: list[str]) -> Plot:
        legs = legs_of(plane.facing, (step for step in steps if step != "exit")) if steps else ()
        return plot._replace(legs=legs, exits="exit" in steps)

    def offer(step: str) -> Json:
        longer = written([*steps, step])
        try:
            if plot.exits:
                raise IllegalOrder("C6", AFTER_EXIT)
            paths.walk(config, flying, longer, unfinished=True)
        except IllegalOrder as refusal:
            return refusal.refusal()
        return {"order": str(longer)}

    left = 0 if plot.exits else flying.speed - sum(step.cost for step in path)
    return {
        "order": str(written(steps)),
        "back": str(written(steps[:-1])),
        "path": paths.path_summary(path),
        "mp_left": left,
        "finished": not left,
        "next": {step: offer(step) for step in ("L", "F", "R", "exit")},
    }
