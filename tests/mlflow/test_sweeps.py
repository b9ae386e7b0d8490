"""Which sweep a run is in, which run counts there, and what outlives what."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import mlflow
import pytest
from mlflow import MlflowClient
from mlflow.entities import Dataset, DatasetInput

from scheduler import DATA, call, get, log_run, objective, refused


def sweep_of(run: str) -> str:
    return f"/sweeps/{get(f'/jobs/{run}')['sweep']}"


def scored(score: float) -> dict[str, float]:
    return {objective(): score, objective().replace("validation", "test"): score}


@pytest.fixture(scope="module")
def limited(tokens: dict[str, str]) -> None:
    digest = get("/datasets/sample")["digest"]
    for project, members in {"clinic": ["ann"], "wider": ["ann", "bob"]}.items():
        assert call("POST", f"/api/v1/projects/{project}/members", {"members": members}).ok
        dataset = {"name": f"{project}-data", "digest": digest, "project": project}
        assert call("POST", "/api/v1/datasets", dataset).ok


@pytest.mark.usefixtures("limited")
@pytest.mark.parametrize(
    "steps",
    [
        "param=clinic-data tag=no-such-name",
        "tag=clinic-data tag=sample untag=",
        "tag=clinic-data tag=wider-data",
        "input=sample input=CLINIC-DATA",
        "param=sample input=clinic-data",
        "tag=sample param=clinic-data",
        "tag=no-such-name input=clinic-data",
    ],
)
def test_once_limited(
    client: MlflowClient, experiment: str, tokens: dict[str, str], steps: str
) -> None:
    run = client.create_run(experiment).info.run_id
    ways: dict[str, Callable[[str], object]] = {
        "param": lambda name: client.log_param(run, "dataset", name),
        "tag": lambda name: client.set_tag(run, "dataset", name),
        "untag": lambda _: client.delete_tag(run, "dataset"),
        "input": lambda name: client.log_inputs(run, [DatasetInput(Dataset(name, "d", "t", "s"))]),
    }
    for step in steps.split():
        way, name = step.split("=")
        ways[way](name)
    assert get(f"/jobs/{run}")["dataset"] == "clinic-data"
    for path in (f"/api/v1/jobs/{run}", f"/api/2.0/mlflow/runs/get?run_id={run}"):
        assert call("GET", path, token=tokens["bob"]).status_code == 404


def test_a_run_takes_no_name_from_a_better_sweep() -> None:
    ours = get("/sweeps/1")["name"]
    log_run("namesake", {}, dataset="sample", sweep=ours)
    assert get(f"/sweeps/{ours}")["id"] == 1
    log_run("whole", {}, dataset="sample", sweep="shadowed")
    log_run("died early", {}, sweep="shadowed")
    assert get("/sweeps/shadowed")["dataset"] == "sample"


@pytest.mark.parametrize(
    ("statuses", "counted"),
    [
        ("FINISHED FAILED", 0),
        ("FINISHED RUNNING", 0),
        ("FAILED FINISHED", 1),
        ("RUNNING FINISHED", 1),
        ("FINISHED FINISHED KILLED", 1),
    ],
)
def test_reruns(client: MlflowClient, statuses: str, counted: int) -> None:
    runs = []
    for number, status in enumerate(statuses.split()):
        runs.append(log_run("again", scored(0.5 - number / 10), dataset="sample"))
        client.update_run(runs[-1], status)
    sweep = sweep_of(runs[0])
    (row,) = get(f"{sweep}/leaderboard")["rows"]
    (reported,) = get(f"{sweep}/report")["rows"]
    assert (row["state"], row["jobs"][0]["id"]) == ("succeeded", int(runs[counted]))
    score = pytest.approx(0.5 - counted / 10)
    assert (row["metrics"][objective()]["mean"], reported["mean"]) == (score, score)


def test_a_report_says_that_it_left_out_a_run_with_no_test_score() -> None:
    log_run("tested", scored(0.5), dataset="sample", lr=1)
    sweep = sweep_of(log_run("untested", {objective(): 0.6}, dataset="sample", lr=2))
    assert get(sweep)["best"]["mean"] == 0.6
    assert "1 logged without the metric" in call("GET", f"/api/v1{sweep}/report").text


def test_an_emptied_sweep_keeps_its_note(client: MlflowClient) -> None:
    run = log_run("moved", {}, dataset="sample", variant="old")
    sweep = sweep_of(run)
    assert call("PATCH", f"/api/v1{sweep}", {"note": "ours"}).ok
    client.set_tag(run, "sweep", "elsewhere")
    assert get(sweep)["note"] == "ours"
    assert get(f"{sweep}/leaderboard")["rows"] == []
    assert get(f"{sweep}/report")["rows"][0]["n"] == 0
    with mlflow.start_run(tags={"dataset": "sample", "variant": "new"}):
        assert get(sweep)["variants"] == ["new"]


def test_only_a_run_that_stays_unarchives_a_sweep() -> None:
    sweep = sweep_of(log_run("on no dataset", {}))
    assert call("PATCH", f"/api/v1{sweep}", {"archived": True}).ok
    log_run("passing", {}, dataset="sample")
    assert get(sweep)["archived"]
    log_run("staying", {})
    assert not get(sweep)["archived"]


@pytest.mark.parametrize("others", [0, 1])
def test_a_deleted_run_goes_with_its_sweep(client: MlflowClient, others: int) -> None:
    run, *_ = (log_run("one", {"loss": 1}) for _ in range(1 + others))
    sweep = sweep_of(run)
    client.delete_run(run)
    assert call("DELETE", f"/api/v1{sweep}").ok
    with refused("RESOURCE_DOES_NOT_EXIST"):
        client.get_run(run)


def test_a_sweep_is_deleted_while_runs_join_it(experiment: str) -> None:
    def post(name: str, **body: object) -> dict:
        answer = call("POST", f"/api/2.0/mlflow/runs/{name}", body)
        assert answer.status_code in (200, 404), answer.text
        return answer.json()

    def join(number: int) -> None:
        tags = [{"key": "sweep", "value": "contested"}]
        run = post("create", experiment_id=experiment, tags=tags)["run"]["info"]["run_id"]
        post("set-tag", run_id=run, key="variant", value=str(number))
        if number % 3 == 0:
            answer = call("DELETE", "/api/v1/sweeps/contested")
            assert answer.status_code in (200, 404), answer.text

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(join, range(60)))


def test_an_artifact_outlives_a_dataset_with_its_bytes(client: MlflowClient) -> None:
    with open("examples/sample.csv", "rb") as sample:
        rows = sample.read().replace(b" the ", b" thee ")
    added = call("PUT", "/api/v1/datasets/passing?file=rows.csv", rows)
    assert added.ok, added.text
    stored = (DATA / "files" / added.json()["digest"]).read_text()
    run = log_run("copy", {})
    client.log_text(run, stored, "data.json")
    assert call("DELETE", "/api/v1/datasets/passing").ok
    assert mlflow.artifacts.load_text(f"runs:/{run}/data.json") == stored
