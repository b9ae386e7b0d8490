"""Holds a server to its OpenAPI document.

Its sweep 1 has finished, on the dataset `sample`. A sweep and a dataset `spare` may be deleted.
Usage: contract.py URL TOKEN_FILE EXAMPLES
"""

import hashlib
import sys
from pathlib import Path
from typing import Any

import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings, strategies
from schemathesis import APIOperation, Case, GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

url, token_file, examples = sys.argv[1:]
HEADERS = {"Authorization": "Bearer " + Path(token_file).read_text().strip()}
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
SAMPLE = Path("examples/sample.csv").read_bytes()
REAL = {
    "sweep": "1",
    "job": 3,
    "dataset": "sample",
    "worker": "1",
    "project": "lab",
    "user": "ann",
    "digest": hashlib.sha256(SAMPLE).hexdigest(),
}
SPARE = REAL | {"sweep": "spare", "dataset": "spare", "token": 2}
# What an operation needs beyond real ids in order to succeed.
NEEDS: dict[str, dict[str, Any]] = {
    "put_file": {"body": SAMPLE},
    "upload_dataset": {"body": SAMPLE},
    "add_user": {"body": {"name": "ann", "role": "member"}},
    "add_token": {"body": {"name": "laptop"}},
    "sign_in": {"body": {"token": HEADERS["Authorization"].split()[1]}},
    "limit_project": {"body": {"members": []}},
    "annotate_sweep": {"body": {"tags": ["a"], "note": "b"}},
    "annotate_job": {"body": {"tags": ["a"]}},
    "submit_sweep": {
        "body": {
            "dataset": "sample",
            "model": "emotionic",
            "settings": {"encoder.name": "ngrams"},
        },
    },
    "extend_sweep": {"body": {"seeds": 3}},
    "get_dialogues": {"query": {"against": 4}},
}
# These need files and keys that the CLI and the worker make, whose tests read their answers.
ONLY_FUZZED = {"add_dataset", "add_encoder", "join_worker"}


def name_of(operation: APIOperation) -> str:
    return operation.definition.raw["operationId"]


def real_ids(operation: APIOperation) -> dict[str, Any]:
    ids = SPARE if operation.method.upper() == "DELETE" else REAL
    return {
        name: value for name, value in ids.items() if f"{{{name}}}" in operation.path
    }


def succeed(operation: APIOperation) -> None:
    """Made-up requests seldom succeed, so each successful answer is checked here."""
    query = {one.name: REAL[one.name] for one in operation.query if one.is_required}
    given_parts = {"query": query} | NEEDS.get(name_of(operation), {})
    if "body" in given_parts:
        is_file = isinstance(given_parts["body"], bytes)
        given_parts["media_type"] = (
            "application/octet-stream" if is_file else "application/json"
        )
    case = operation.Case(path_parameters=real_ids(operation), **given_parts)
    response = case.call_and_validate(headers=HEADERS, checks=CHECKS)
    assert response.status_code < 300, (operation.label, response.text)


def fuzz(operation: APIOperation) -> None:
    modes = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]

    @seed(1)
    @settings(
        max_examples=int(examples),
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(strategies.one_of(modes), strategies.integers(0, 3))
    def check(case: Case, dice: int) -> None:
        if dice < 3:
            case.path_parameters = real_ids(operation)
            if isinstance(case.body, dict) and "dataset" in case.body:
                case.body["dataset"] = REAL["dataset"]
        case.call_and_validate(headers=HEADERS, checks=CHECKS)

    check()


schema = schemathesis.openapi.from_url(url + "/api/v1/openapi.json")
operations = [found.ok() for found in schema.get_all_operations()]
order = ["PUT", "GET", "PATCH", "POST", "DELETE"]
operations.sort(key=lambda one: order.index(one.method.upper()))
for one in operations:
    if name_of(one) not in ONLY_FUZZED:
        succeed(one)
for one in operations:
    fuzz(one)
