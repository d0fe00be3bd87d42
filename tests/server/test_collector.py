import gc
import weakref

from immelmann.server.collector import Freezer


class Cycle:
    def __init__(self):
        self.itself = self


def test_a_cycle_that_has_survived_is_not_walked_again_until_an_hour_has_passed():
    seconds, cycle = [0], Cycle()
    watched = weakref.ref(cycle)
    gc.callbacks.append(freezer := Freezer(lambda: seconds[0]))
    try:
        gc.collect()
        del cycle
        gc.collect()
        assert watched() is not None
        seconds[0] = 3601
        gc.collect()
        assert watched() is None
    finally:
        gc.callbacks.remove(freezer)
        gc.unfreeze()
