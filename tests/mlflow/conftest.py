"""These tests point MLflow's own client at the scheduler that tests/system/mlflow_test.cpp starts.

It has the dataset `sample`, and in the project `ours` sweep 1: two variants with two seeds each.
"""

import os
from collections.abc import Callable, Iterator

import mlflow
import pytest

from scheduler import ADMIN, call


@pytest.fixture(scope="session")
def tokens() -> dict[str, str]:
    roles = {"ann": "member", "bob": "member", "vera": "viewer"}
    return {"admin": ADMIN} | {
        name: call("POST", "/api/v1/users", {"name": name, "role": role}).json()["token"]
        for name, role in roles.items()
    }


@pytest.fixture
def become(tokens: dict[str, str]) -> Callable[[str], None]:
    return lambda name: os.environ.update(MLFLOW_TRACKING_TOKEN=tokens[name])


@pytest.fixture(autouse=True)
def experiment(request: pytest.FixtureRequest, become: Callable[[str], None]) -> Iterator[str]:
    """Each test starts as ann, in a project of its own."""
    become("ann")
    yield mlflow.set_experiment(request.node.name[:90]).experiment_id
    assert mlflow.active_run() is None


@pytest.fixture
def client() -> mlflow.MlflowClient:
    return mlflow.MlflowClient()
