"""This module is all that a worker in the background imports before its first piece of work."""

import pickle
import traceback
from collections.abc import Callable


def do(pickled: bytes, advance: Callable[[int], object]) -> bytes:
    """Do the work that `runners.run_in` has sent, and return its result and its error, pickled."""
    try:
        work, arguments, reports_progress = pickle.loads(pickled)
        if reports_progress:
            arguments = (*arguments, advance)
        return pickle.dumps((work(*arguments), None))
    except Exception as error:
        # A traceback cannot be pickled, and the engine's log should show where the error arose.
        error.add_note("".join(traceback.format_tb(error.__traceback__)))
        return pickle.dumps((None, error))
