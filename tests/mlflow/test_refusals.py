import copy
from collections.abc import Callable, Iterator
from typing import Any

import mlflow
from mlflow import MlflowClient

from scheduler import call, get, log_run, refused

ARTIFACTS = "/api/2.0/mlflow-artifacts/artifacts"
Become = Callable[[str], None]


def writes(run: str) -> dict[str, dict[str, Any]]:
    pair = {"key": "k", "value": "v"}
    point = {"key": "m", "value": 1, "timestamp": 1, "step": 1}
    dataset = {"dataset": {"name": "n", "digest": "d", "source": "s"}, "tags": [pair]}
    fields = {
        "update": {"status": "FINISHED", "end_time": 5, "run_name": "n"},
        "log-batch": {"metrics": [point], "params": [pair], "tags": [pair]},
        "log-metric": point,
        "log-parameter": pair,
        "log-inputs": {"datasets": [dataset]},
        "set-tag": pair,
        "delete-tag": {"key": "k"},
        "delete": {},
        "restore": {},
    }
    return {f"runs/{name}": {"run_id": run, **rest} for name, rest in fields.items()}


def statuses(run: str, token: str) -> dict[str, int]:
    answers = {
        "put": call("PUT", f"{ARTIFACTS}/{run}/a", b"x", token),
        "remove": call("DELETE", f"{ARTIFACTS}/{run}/a", token=token),
    }
    for name, body in writes(run).items():
        answers[name] = call("POST", f"/api/2.0/mlflow/{name}", body, token)
    return {name: answer.status_code for name, answer in answers.items()}


def test_only_its_owner_changes_a_run(tokens: dict[str, str]) -> None:
    run = log_run("ann's", {})
    worker = call("POST", "/api/v1/tokens", {"name": "w", "worker": True}).json()["token"]
    for token, status in [
        (tokens["bob"], 403),
        (tokens["vera"], 403),
        (worker, 403),
        ("no", 401),
    ]:
        assert set(statuses(run, token).values()) == {status}
    allowed = [name for name, status in statuses(run, tokens["admin"]).items() if status != 403]
    assert allowed == ["runs/delete", "runs/restore"]
    assert set(statuses(run, tokens["ann"]).values()) == {200}
    ours = str(get("/jobs?sweep=1")[-1]["id"])
    assert set(statuses(ours, tokens["admin"]).values()) == {403}


def test_a_viewer_only_reads(client: MlflowClient, experiment: str, become: Become) -> None:
    run = log_run("seen", {"loss": 1})
    client.log_text(run, "text", "a")
    become("vera")
    assert list(mlflow.search_runs()["metrics.loss"]) == [1]
    assert mlflow.artifacts.load_text(f"runs:/{run}/a") == "text"
    for write in [
        lambda: client.create_run(experiment),
        lambda: client.create_experiment("vera's"),
        lambda: client.set_experiment_tag(experiment, "a", "b"),
    ]:
        with refused("PERMISSION_DENIED", "viewer"):
            write()


def test_limited_projects_hold(
    client: MlflowClient, experiment: str, become: Become, tokens: dict[str, str]
) -> None:
    assert call("POST", "/api/v1/projects/usc/members", {"members": ["ann"]}).ok
    secret = {
        "name": "secret",
        "digest": get("/datasets/sample")["digest"],
        "project": "usc",
    }
    assert call("POST", "/api/v1/datasets", secret).ok
    on_its_data = log_run("in an open project", {"loss": 1}, dataset="secret")
    limited = mlflow.set_experiment("usc").experiment_id
    inside = log_run("inside", {"loss": 1})
    for run in (on_its_data, inside):
        client.log_text(run, "text", "a")
    assert len(client.search_runs([experiment, limited])) == 2

    become("bob")
    assert client.search_runs([experiment, limited]) == []
    assert "usc" not in [one.name for one in client.search_experiments()]
    with refused("PERMISSION_DENIED", "limited"):
        mlflow.set_experiment("usc")
    with refused("RESOURCE_DOES_NOT_EXIST"):
        client.create_run(limited)
    for run in (on_its_data, inside):
        assert set(statuses(run, tokens["bob"]).values()) == {404}
        for path in [
            f"{ARTIFACTS}/{run}/a",
            f"{ARTIFACTS}?path={run}",
            f"/api/2.0/mlflow/runs/get?run_id={run}",
            f"/api/2.0/mlflow/metrics/get-history?run_id={run}&metric_key=loss",
            f"/api/v1/jobs/{run}",
        ]:
            assert call("GET", path, token=tokens["bob"]).status_code == 404, path
    guess = client.create_run(experiment, tags={"dataset": "secret"}).info.run_id
    assert get(f"/jobs/{guess}")["dataset"] is None


def test_what_is_not_served_says_so(client: MlflowClient, experiment: str) -> None:
    with refused("ENDPOINT_NOT_FOUND", "log_artifacts"):
        client.create_logged_model(experiment)
    with refused("ENDPOINT_NOT_FOUND", "does not serve"):
        client.delete_experiment(experiment)
    with refused("INVALID_PARAMETER_VALUE", "there is no OR"):
        client.search_runs([experiment], "metrics.a > 1 OR metrics.b > 1")


def spoilt(value: Any) -> Iterator[Any]:
    """The value with each of its parts in turn replaced by each of some odd ones."""
    yield from [None, -1, 2**63, 1e308, "", "\0", "\\", "x" * 8001, [[]], {}]
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for part in spoilt(value[key]):
                changed = copy.copy(value)
                changed[key] = part
                yield changed


def test_bad_input_is_never_a_failure(experiment: str, tokens: dict[str, str]) -> None:
    search = {"filter": "tags.a LIKE 'b'", "order_by": ["tags.a"], "max_results": 1}
    requests = writes(log_run("abused", {})) | {
        "runs/create": {"experiment_id": experiment, "start_time": 1, "run_name": "n"},
        "runs/search": {"experiment_ids": [experiment], "page_token": "0-1", **search},
        "experiments/search": {"view_type": "ALL", **search},
        "experiments/create": {"name": "spoilt"},
        "experiments/set-experiment-tag": {
            "experiment_id": experiment,
            "key": "k",
            "value": "v",
        },
    }
    for name, body in requests.items():
        for bad in [b"{", b"\xff", b"[" * 100_000 + b"]" * 100_000, *spoilt(body)]:
            answer = call("POST", f"/api/2.0/mlflow/{name}", bad, tokens["ann"])
            assert answer.status_code in (200, 400, 404), (name, bad, answer.text)
            assert answer.ok or set(answer.json()) == {"error_code", "message"}
