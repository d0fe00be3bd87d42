"""The dispatcher, which the browser edition uses, answers as the server does."""

import json

import pytest

from immelmann.routes.dispatch import Request, respond
from immelmann.routes.every_route import ROUTES
from tests.server.tables import Table, in_process

GETS = [
    "/",
    "/logbook",
    "/editor?rules=patrol",
    "/editor?rules=chess",
    "/docs/playing",
    "/games/ID",
    "/games/nothing/replay",
    "/lab/page/flights.js",
    "/nowhere",
    "/api/games/ID",
    "/api/games/ID/record",
    "/api/games/ID/legal?aircraft=MOVER&limit=3&offset=2",
    "/api/games/ID/legal?aircraft=MOVER&limit=0",
    "/api/games/nothing",
    "/ui/games/ID/controls?aircraft=MOVER",
    "/ui/games/ID/controls",
    "/ui/games/ID/hexes?aircraft=MOVER&speed=fast&notch=0",
    "/ui/games/ID/preview?aircraft=MOVER&order=speed+99",
    "/ui/games/ID/moment?eyes=mine&log=false",
    "/ui/games/ID/moment?eyes=mine&shown=-1",
    "/ui/standings?ids=ID",
]
POSTS = [
    ("/api/games/ID/preview", {"aircraft": "MOVER", "order": "speed 99"}),
    ("/api/games/ID/orders", {"aircraft": "MOVER", "order": "F", "decision": "stale"}),
    ("/api/games/ID/orders", {"aircraft": "MOVER"}),
    ("/api/games/ID/delete", {}),
    ("/api/games", {"scenario": "no such thing", "seats": []}),
    ("/ui/qr", {"text": "Camel"}),
    ("/ui/qr", {"text": "x" * 200_000}),
    ("/ui/lab", {"scenario": "pup-v-albatros", "games": 1001}),
]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with in_process(tmp_path_factory.mktemp("games")) as http:
        yield Table(http, {"g a": "me"})


@pytest.mark.parametrize(("address", "body"), [*((address, None) for address in GETS), *POSTS])
def test_the_dispatcher_and_the_server_give_the_same_answer(table, address, body):
    mover = next(iter(table.get("a").json()["decisions"]))
    address = address.replace("ID", table.created["id"]).replace("MOVER", mover)
    content = b"" if body is None else json.dumps(body).replace("MOVER", mover).encode()
    method = "GET" if body is None else "POST"

    served = table.http.request(method, address, content=content, headers=table.headers("a"))
    with table.http.portal() as portal:
        request = Request(method, address, content, table.tokens["a"])
        dispatched = portal.call(respond, table.http.app.state.services, request)

    assert dispatched.status == served.status_code
    assert served.headers["content-type"].startswith(dispatched.media_type)
    assert dispatched.headers.items() <= dict(served.headers).items()
    if served.status_code in (400, 413) or address == "/nowhere":
        # Litestar words these in its own way.
        assert json.loads(dispatched.body)["code"] == served.json()["code"]
    else:
        assert dispatched.body == served.content


def test_no_route_hides_another():
    paths = [(route.method, route.path) for route in ROUTES]
    assert len(set(paths)) == len(paths)
