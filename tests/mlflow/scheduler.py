"""The scheduler's own API, and what the tests share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import mlflow
import pytest
import requests

DATA = Path(os.environ["EMOSWEEP_DATA"])
ADMIN = (DATA / "admin.token").read_text().strip()


def call(method: str, path: str, body: object = None, token: str = ADMIN) -> requests.Response:
    content = {"data": body} if isinstance(body, bytes) else {"json": body}
    url = os.environ["MLFLOW_TRACKING_URI"] + path
    return requests.request(method, url, headers={"Authorization": f"Bearer {token}"}, **content)


def get(path: str) -> Any:
    answer = call("GET", "/api/v1" + path)
    assert answer.status_code == 200, answer.text
    return answer.json()


def objective() -> str:
    return "validation." + get("/datasets/sample")["usual_metric"]


def log_run(name: str, metrics: dict[str, float], **params: object) -> str:
    with mlflow.start_run(run_name=name) as run:
        mlflow.log_params(params)
        mlflow.log_metrics(metrics)
    return run.info.run_id


@contextmanager
def refused(code: str, words: str = "") -> Iterator[None]:
    with pytest.raises(mlflow.MlflowException) as refusal:
        yield
    assert refusal.value.error_code == code, refusal.value
    assert words in refusal.value.message
