import sqlite3
from contextlib import closing

import pytest

from tests.club.clubs import Club, club_in_process


@pytest.fixture(scope="package")
def founded(tmp_path_factory):
    """Give one club for many tests, since making an app is slow, and a copy of its database as it began."""
    with club_in_process(tmp_path_factory.mktemp("club")) as http:
        club = Club(http)
        with closing(sqlite3.connect(":memory:")) as copy:
            http.app.state.club.connection.backup(copy)
            yield club, dict(club.secrets), copy


@pytest.fixture
def club(founded):
    """Give the club as it was when it had just been founded."""
    shared, secrets, copy = founded
    copy.backup(shared.http.app.state.club.connection)
    shared.secrets = dict(secrets)
    shared.http.cookies.clear()
    return shared
