import math
from concurrent.futures import ThreadPoolExecutor

import mlflow
import pandas
import pytest
from mlflow import MlflowClient
from mlflow.entities import Metric, Param, ViewType

from scheduler import call, get, log_run, objective, refused


def history(run: str, key: str) -> list[tuple[int, float]]:
    return [(point.step, point.value) for point in MlflowClient().get_metric_history(run, key)]


def board(project: str) -> list[dict]:
    return get(f"/datasets/sample/leaderboard?project={project}")["rows"]


def test_a_baseline_is_ranked_beside_our_jobs() -> None:
    mlflow.set_experiment("ours")
    metric = objective()
    test_metric = metric.replace("validation", "test")
    for seed, score in [(1, 0.98), (2, 0.96)]:
        with mlflow.start_run(run_name=f"lstm-{seed}") as run:
            mlflow.log_params({"dataset": "sample", "model": "lstm", "seed": seed, "lr": 2e-5})
            for epoch in (1, 2):
                mlflow.log_metrics({metric: score * epoch / 2, "train.loss": 1 / epoch}, step=epoch)
            mlflow.log_metric(test_metric, score - 0.1)

    first, *ours = board("ours")
    assert [row["model"] for row in ours] == ["emotionic", "emotionic"]
    assert (first["model"], first["owner"], first["n"]) == ("lstm", "ann", 2)
    assert first["settings"] == {"lr": 2e-5}
    assert first["metrics"][metric]["mean"] == pytest.approx(0.97)
    job = get(f"/jobs/{run.info.run_id}")
    assert (job["name"], job["state"], job["seed"]) == ("lstm-2", "succeeded", 2)
    assert job["heard_at"] and not job["warnings"]
    assert get(f"/jobs/{job['id']}/curves")["train.loss"] == [[1, 1], [2, 0.5]]
    (row,) = get(f"/sweeps/{job['sweep']}/report")["rows"]
    assert (row["variant"], row["mean"]) == ("lstm", pytest.approx(0.87))
    sweeps = get("/sweeps?project=ours")
    assert len(sweeps) == 2, "the sweep of runs with no dataset went when it emptied"


def test_a_run_moves_with_its_tags_and_inputs(client: MlflowClient) -> None:
    run = log_run("typo", {objective(): 0.5}, dataset="sampel")
    assert "no dataset 'sampel'" in get(f"/jobs/{run}")["warnings"][0]
    for key, value in {"dataset": "SAMPLE", "variant": "wide", "sweep": "mine"}.items():
        client.set_tag(run, key, value)
    job = get(f"/jobs/{run}")
    assert (job["dataset"], job["sweep_name"], job["warnings"]) == (
        "sample",
        "mine",
        [],
    )
    client.delete_tag(run, "variant")
    client.delete_tag(run, "variant")
    assert get(f"/sweeps/{job['sweep']}")["variants"] == ["logged"]

    table = mlflow.data.from_pandas(pandas.DataFrame({"text": ["Hi"]}), name="sample")
    with mlflow.start_run() as other:
        mlflow.log_input(table, context="training")
        mlflow.log_input(table, context="training")
    (logged,) = client.get_run(other.info.run_id).inputs.dataset_inputs
    assert (logged.dataset.digest, logged.tags[0].value) == (table.digest, "training")
    assert get(f"/jobs/{other.info.run_id}")["dataset"] == "sample"
    found = mlflow.search_runs(filter_string="datasets.context = 'training'")
    assert list(found.run_id) == [other.info.run_id]


def test_params_become_typed_settings(client: MlflowClient) -> None:
    settings = {"layers": 2, "causal": True, "lr": 1e-5, "floor": "nan", "net": "a\nb"}
    params = settings | {"train.loss": "named like a metric"}
    run = log_run("typed", {}, **params)
    assert get(f"/jobs/{run}")["settings"] == settings
    assert client.get_run(run).data.params == {key: str(value) for key, value in params.items()}


def test_runs_nest_resume_and_fail(client: MlflowClient) -> None:
    with (
        mlflow.start_run(description="why") as parent,
        mlflow.start_run(nested=True) as child,
    ):
        mlflow.log_metric("loss", 3, step=1)
    run = child.info.run_id
    assert mlflow.get_parent_run(run).data.tags["mlflow.note.content"] == "why"
    assert mlflow.get_parent_run(run).info.run_id == parent.info.run_id
    with (
        pytest.raises(ZeroDivisionError),
        mlflow.start_run(run_id=run, run_name="again"),
    ):
        assert get(f"/jobs/{run}")["state"] == "running"
        mlflow.log_metric("loss", 2, step=2)
        raise ZeroDivisionError
    info = client.get_run(run).info
    assert (info.status, info.run_name, info.user_id) == ("FAILED", "again", "ann")
    assert history(run, "loss") == [(1, 3), (2, 2)]
    client.set_terminated(run, "KILLED")
    assert get(f"/jobs/{run}")["state"] == "cancelled"


def test_writes_bear_repeating_and_params_never_change(
    client: MlflowClient, experiment: str
) -> None:
    run = client.create_run(experiment).info.run_id
    points = [
        Metric("loss", 1, 5, 2**63 - 1),
        Metric("loss", 2, 6, 0),
        Metric("loss", 3, 7, 0),
    ]
    for _ in range(2):
        client.log_batch(run, points, [Param("größe", "1e-3 ✓")])
    with refused("INVALID_PARAMETER_VALUE", "cannot change"):
        client.log_batch(run, [Metric("loss", 9, 9, 9)], [Param("größe", "2")])
    assert history(run, "loss") == [(0, 2), (0, 3), (2**63 - 1, 1)]
    data = client.get_run(run).data
    assert (data.metrics, data.params) == ({"loss": 1}, {"größe": "1e-3 ✓"})
    assert get(f"/jobs/{run}/curves") == {"loss": [[0, 3], [2**63 - 1, 1]]}


def test_what_is_no_score_is_kept_and_never_ranked(client: MlflowClient, experiment: str) -> None:
    metric = objective()
    values = {
        "nan": math.nan,
        "inf": math.inf,
        "huge": 1e308,
        "percent": 65,
        "fine": 0.1,
    }
    runs = {
        name: log_run(name, {metric: value, "own": value}, dataset="sample", variant=name)
        for name, value in values.items()
    }
    rows = board(client.get_experiment(experiment).name)
    assert [row["variant"] for row in rows if metric in row["metrics"]] == ["fine"]
    assert rows[0]["variant"] == "fine"
    for name, run in runs.items():
        kept = pytest.approx(values[name], nan_ok=True)
        assert (client.get_run(run).data.metrics[metric], history(run, "own")) == (
            kept,
            [(0, kept)],
        )
    assert get(f"/jobs/{runs['nan']}")["state"] == "diverged"
    assert get(f"/jobs/{runs['inf']}/curves") == {}
    assert "not a fraction" in get(f"/jobs/{runs['percent']}")["warnings"][0]
    for way, names in [
        ("DESC", ["huge", "percent", "fine"]),
        ("ASC", ["fine", "percent", "huge"]),
    ]:
        found = client.search_runs([experiment], order_by=[f"metrics.own {way}"])
        assert [run.info.run_name for run in found[:3]] == names
    assert len(client.search_runs([experiment], "metrics.own > 1")) == 3


def test_a_history_comes_in_pages(client: MlflowClient, experiment: str) -> None:
    run = client.create_run(experiment).info.run_id
    values = [0.5, math.inf, -math.inf, 0.25, 5e-324]
    client.log_batch(run, [Metric("a", value, 1, at // 2) for at, value in enumerate(values)])
    pages, token = [], None
    while token or not pages:
        pages.append(client._tracking_client.store.get_metric_history(run, "a", 2, token))
        token = pages[-1].token
    assert [[point.value for point in page] for page in pages] == [
        values[:2],
        values[2:4],
        [5e-324],
    ]


def test_a_deleted_run_leaves_the_board_until_restored(
    client: MlflowClient, experiment: str
) -> None:
    project = client.get_experiment(experiment).name
    run = log_run("gone", {objective(): 0.5}, dataset="sample")
    mlflow.delete_run(run)
    mlflow.delete_run(run)
    assert board(project) == [] and call("GET", f"/api/v1/jobs/{run}").status_code == 404
    assert client.search_runs([experiment]) == []
    assert len(client.search_runs([experiment], run_view_type=ViewType.DELETED_ONLY)) == 1
    with refused("INVALID_PARAMETER_VALUE", "is deleted"):
        client.log_metric(run, "late", 1)
    client.restore_run(run)
    (row,) = board(project)
    assert history(run, objective()) == [(0, 0.5)]
    assert call("DELETE", f"/api/v1/sweeps/{row['sweep']}").status_code == 200
    with refused("RESOURCE_DOES_NOT_EXIST"):
        client.get_run(run)


def test_runs_made_at_once_share_one_sweep(client: MlflowClient, experiment: str) -> None:
    metric = objective()

    def train(seed: int) -> None:
        run = client.create_run(experiment).info.run_id
        params = [Param("dataset", "sample"), Param("seed", str(seed))]
        client.log_batch(run, [Metric(metric, seed / 100, 1, 1)], params)
        client.set_terminated(run)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(train, range(12)))
    (row,) = board(client.get_experiment(experiment).name)
    assert (row["n"], row["metrics"][metric]["mean"]) == (12, pytest.approx(0.055))
