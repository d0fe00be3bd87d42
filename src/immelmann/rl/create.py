"""Makes the environment. PettingZoo is imported only then, since it is an extra."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from immelmann.game.house_rules import GivenVariant
from immelmann.rl import USUAL_CANDIDATES


def env(
    scenario: str | os.PathLike[str] | Mapping[str, Any],
    variants: Iterable[GivenVariant] | None = None,
    *,
    random_starts: bool = False,
    candidates: int = USUAL_CANDIDATES,
    render_mode: str | None = None,
) -> Any:
    """Return a PettingZoo environment whose agents are the two sides. docs/learning.md describes it.

    `scenario` and `variants` are as for `new_game`. With `random_starts`, each game starts with other places,
    facings and heights, and perhaps with other types and some damage. `candidates` is the number of actions.
    """
    try:
        from pettingzoo.utils import OrderEnforcingWrapper
    except ImportError as error:
        needs = "immelmann.env needs PettingZoo; in Immelmann's source, run pip install '.[rl]'"
        raise ImportError(needs) from error
    from immelmann.rl.environment import Environment

    return OrderEnforcingWrapper(Environment(scenario, variants, random_starts, candidates, render_mode))
