"""Requests generated from the OpenAPI description, valid and not, against a real server."""

import pytest
import schemathesis
from fastapi.routing import APIRoute
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from app.web.application import create_app, route_modules
from tests.support.waiting import PATIENCE

ANY_JSON = {"content": {"application/json": {"schema": {}}}}


def describe_every_route():
    """With the pages and the other routes that the public description leaves out."""
    with pytest.MonkeyPatch.context() as patch:
        for module in route_modules():
            for route in module.router.routes:
                if isinstance(route, APIRoute):
                    patch.setattr(route, "include_in_schema", True)
        description = create_app().openapi()
    for operations in description["paths"].values():
        operations.get("post", {}).setdefault("requestBody", ANY_JSON)
    return description


SCHEMA = schemathesis.openapi.from_dict(describe_every_route())
OPERATIONS = {found.ok().label: found.ok() for found in SCHEMA.get_all_operations()}


def test_hidden_routes_are_tried_too():
    assert {"GET /", "GET /lessons/{id}", "POST /api/compare/stream"} <= OPERATIONS.keys()


@pytest.mark.parametrize("label", OPERATIONS)
def test_no_request_is_answered_with_a_fault(hurried_server, label):
    @settings(max_examples=12, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(st.one_of([OPERATIONS[label].as_strategy(generation_mode=mode) for mode in GenerationMode]))
    def check(case):
        reply = case.call(base_url=hurried_server.url, timeout=PATIENCE, proxies={"http": ""})
        assert reply.status_code < 500, hurried_server.log[-3000:]
        if "json" in reply.headers["content-type"][0].split("/"):
            case.validate_response(reply, checks=[not_a_server_error, response_schema_conformance])
            assert reply.status_code < 400 or isinstance(reply.json()["detail"], str)
        else:
            assert reply.status_code < 400 or not label.split()[1].startswith("/api/")

    check()
