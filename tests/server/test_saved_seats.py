"""The cookie that holds a copy of a browser's seats."""

import pytest

from immelmann.server.guards import HostPolicy
from tests.server.tables import Table, in_process


def saved(table, **more):
    seats = [{"aircraft": ["g"], "token": table.tokens["g"]}]
    return {"id": table.created["id"], "seats": seats, "host": table.created["host"], "invites": {}} | more


def restored(http):
    return http.post("/ui/seats/restore").json()["games"]


def test_seats_come_back_to_our_own_page_alone_and_the_cookie_allows_nothing_else(http):
    table = Table(http)
    kept = http.post("/ui/seats/keep", json={"games": [saved(table), {"id": "gone"}]})
    attributes = kept.headers["set-cookie"].lower().split("; ")
    assert {"httponly", "samesite=strict", "path=/ui/seats"} <= set(attributes)
    assert restored(http) == [saved(table)]

    for route in ("keep", "restore"):
        answer = http.post(f"/ui/seats/{route}", json={}, headers={"origin": "http://other.example"})
        assert answer.status_code == 403 and "set-cookie" not in answer.headers
    assert http.get("/ui/seats/restore").status_code == 405
    assert http.get(table.path, headers={"cookie": kept.headers["set-cookie"]}).json()["viewer"] == []

    table.post(table.created["host"], "/actions", action="reissue", aircraft="g")
    assert restored(http) == [saved(table, seats=[])]


def test_a_full_cookie_fits_a_browser_and_keeps_an_old_game_with_a_friend(tmp_path):
    address = "https://club.example"
    with in_process(tmp_path, policy=HostPolicy(address)) as http:
        games = [saved(Table(http)) for _ in range(35)] + [saved(Table(http), host=None)]
        kept = http.post("/ui/seats/keep", json={"games": games}, headers={"origin": address})
        cookie = kept.headers["set-cookie"]
        back = http.post("/ui/seats/restore", headers={"cookie": cookie}).json()["games"]
    assert len(cookie) <= 4096 and "Secure" in cookie
    assert 20 <= len(back) < len(games)
    assert back == [games[-1], *games[: len(back) - 1]]


@pytest.mark.parametrize("cookie", ["", "x", "AAAA", "kZGRkQ"])
def test_a_damaged_cookie_restores_nothing(http, cookie):
    headers = {"cookie": f"immelmann-seats-{http.base_url.port}={cookie}"}
    assert http.post("/ui/seats/restore", headers=headers).json() == {"games": []}
