"""Requests generated from the OpenAPI description, valid and not, against a real server."""

import json

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from app.web.application import create_app
from tests.support.server import Server
from tests.support.waiting import PATIENCE

SCHEMA = schemathesis.openapi.from_dict(create_app().openapi())
OPERATIONS = [found.ok() for found in SCHEMA.get_all_operations()]


@pytest.fixture(scope="module")
def hurried_server():
    with Server(workers=1, train_seconds=0.2, max_rows=600, max_weights=2000) as server:
        yield server


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_no_request_is_answered_with_a_fault(hurried_server, operation):
    @settings(max_examples=25, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]))
    def check(case):
        reply = case.call(base_url=hurried_server.url, timeout=PATIENCE, proxies={"http": ""})
        assert reply.status_code < 500, hurried_server.log[-3000:]
        case.validate_response(reply, checks=[not_a_server_error, response_schema_conformance])
        if reply.status_code >= 400:
            assert isinstance(json.loads(reply.content)["detail"], str)

    check()
