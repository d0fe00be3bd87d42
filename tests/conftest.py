import gc

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.sky", "tests.server.pages")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Views are many small objects, and each few hundred would have the collector walk all that was imported.
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the long checks, which are marked slow")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
