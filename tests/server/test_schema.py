"""Requests made up from the OpenAPI schema never get a 5xx."""

from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema

from tests.rules.circus import sorties
from tests.rules.patrol import patrols
from tests.server.tables import Table
from tests.sky import scenario

STARTS = [scenario(), sorties.scenario(), patrols.scenario(variants=["indy"])]
# Made-up text would seldom get past the first check, so some of it is swapped for the real thing.
LIKELY = {
    "aircraft": ["g", "a"],
    "decision": ["g.1", "a.1"],
    "order": ["F8", "F6", "10A", "timeout", "fire a"],
    "action": [
        "chat",
        "draft",
        "step",
        "clock",
        "stop-clock",
        "restart-clock",
        "award",
        "reissue",
        "bot",
        "resign",
    ],
    "scenario": ["pup-v-albatros", *STARTS],
}
ROUTES = ["", "/join", "/orders", "/legal", "/preview", "/undo", "/actions", "/record"]


@pytest.mark.parametrize("route", [None, *ROUTES], ids=str)
@pytest.mark.parametrize("requests", [20, pytest.param(60, marks=pytest.mark.slow)])
def test_no_generated_request_fails_the_server(http, route, requests):
    schema = http.get("/schema/openapi.json").json()
    ((method, operation),) = schema["paths"][
        "/api/games" + ("" if route is None else f"/{{game_id}}{route}")
    ].items()
    asked = [each for each in operation.get("parameters", []) if each["in"] == "query"]
    terms = {
        "type": "object",
        "properties": {each["name"]: each["schema"] for each in asked},
        "required": [each["name"] for each in asked if each["required"]],
        "additionalProperties": False,
    }
    if method == "post":
        terms = operation["requestBody"]["content"]["application/json"]["schema"]
    tables = [Table(http, playing=start) for start in STARTS]

    @settings(max_examples=requests, suppress_health_check=list(HealthCheck))
    @given(from_schema(terms | {"components": schema["components"]}), st.sampled_from(tables), st.data())
    def send(values, table, data):
        for key in sorted(values.keys() & LIKELY.keys()):
            values[key] = data.draw(st.sampled_from([*LIKELY[key], values[key]]))
        seat = data.draw(st.sampled_from(["g", "a", table.created["host"], None]))
        path = data.draw(st.sampled_from([table.path] * 9 + ["/api/games/" + quote("x\0é ")]))
        response = http.request(
            method,
            "/api/games" if route is None else path + route,
            headers=table.headers(seat),
            **{"json" if method == "post" else "params": values},
        )
        assert response.status_code < 500, response.text
        assert response.is_success or response.json().keys() == {"code", "message", "rule"}

    send()
