import random

import mlflow
import pytest
from mlflow import MlflowClient
from mlflow.entities import Metric, Param, RunTag
from mlflow.utils.search_utils import SearchUtils

from scheduler import get, log_run, refused


def test_our_jobs_are_a_data_frame(client: MlflowClient) -> None:
    frame = mlflow.search_runs(
        experiment_names=["ours"],
        filter_string="params.model = 'emotionic' AND params.lr < 1 AND datasets.name = 'sample'",
        order_by=["metrics.validation.loss"],
    )
    jobs = [job for job in get("/jobs?sweep=1") if job["kind"] == "train"]
    jobs.sort(key=lambda job: job["metrics"]["validation.loss"])
    assert list(frame.run_id) == [str(job["id"]) for job in jobs] and len(jobs) == 4
    assert list(frame["metrics.test.accuracy"]) == [job["metrics"]["test.accuracy"] for job in jobs]
    assert list(frame["params.variant"]) == [job["variant"] for job in jobs]
    assert set(frame["params.hidden_size"]) == {"16"} and set(frame.status) == {"FINISHED"}
    assert (frame.end_time >= frame.start_time).all()

    best = frame.run_id[0]
    curve = [[point.step, point.value] for point in client.get_metric_history(best, "train.loss")]
    assert curve == get(f"/jobs/{best}/curves")["train.loss"] and len(curve) == 3
    (scored,) = client.get_metric_history(best, "test.accuracy")
    assert scored.step == get(f"/jobs/{best}")["details"]["best_epoch"]
    assert "test" in mlflow.artifacts.load_dict(f"runs:/{best}/predictions.json")


def test_filters_find_what_mlflows_own_find(client: MlflowClient, experiment: str) -> None:
    draw = random.Random(1)
    words = ["adam", "Adam", "sgd", "a b", "x AND y"]
    for at in range(20):
        run = client.create_run(experiment, 1000 + at, run_name=draw.choice(words)).info.run_id
        client.log_batch(
            run,
            [Metric("val/f1", draw.randrange(4) / 4, 1, 0)] if at % 5 else [],
            [Param("opt.name", draw.choice(words))] if at % 4 else [],
            [RunTag("the team", draw.choice(words))] if at % 3 else [],
        )
    everything = client.search_runs([experiment])

    def comparison() -> str:
        text = draw.choice(["params.`opt.name`", 'tags."the team"', "attributes.run_name"])
        sign = draw.choice(["=", "!=", "<", "<=", ">", ">="])
        return draw.choice(
            [
                f"metrics.`val/f1` {sign} {draw.randrange(4) / 4}",
                f"attributes.start_time {sign} {1000 + draw.randrange(20)}",
                f"{text} {draw.choice(['=', '!='])} '{draw.choice(words)}'",
                f"{text} {draw.choice(['LIKE', 'ILIKE'])} '{draw.choice(['a%', '%d_m', '% %'])}'",
                f"tags.`the team` IS {draw.choice(['NULL', 'NOT NULL'])}",
                f"run_id {draw.choice(['IN', 'NOT IN'])} ('{run}', '{everything[7].info.run_id}')",
            ]
        )

    counts = set()
    for _ in range(80):
        text = " and ".join(comparison() for _ in range(draw.randint(1, 2)))
        found = [one.info.run_id for one in client.search_runs([experiment], text)]
        assert found == [one.info.run_id for one in SearchUtils.filter(everything, text)], text
        counts.add(len(found))
    assert len(counts) > 10


def test_pages_hold_still_while_runs_arrive(client: MlflowClient, experiment: str) -> None:
    for size in (128, 16, "auto", 2e-5):
        log_run(str(size), {}, size=size)
    first = client.search_runs([experiment], max_results=3, order_by=["params.size"])
    log_run("late", {}, size=0)
    rest = client.search_runs([experiment], order_by=["params.size"], page_token=first.token)
    assert [run.info.run_name for run in first + rest] == ["2e-05", "16", "128", "auto"]
    assert rest.token is None


@pytest.mark.parametrize("text", ["it's", "%s %1$L", "\\", "'); SELECT 1; --"])
def test_a_filters_text_stays_text(client: MlflowClient, experiment: str, text: str) -> None:
    run = client.create_run(experiment, tags={"said": text}).info.run_id
    client.create_run(experiment, tags={"said": "other"})
    quoted = text.replace("'", "''")
    found = client.search_runs(
        [experiment],
        f"tags.said IN ('{quoted}',) and tags.said = '{quoted}' and tags.`{text}` is null",
        order_by=[f"metrics.`{text}`", f"params.`{text}` desc"],
    )
    assert [one.info.run_id for one in found] == [run]


def test_experiments_are_projects(client: MlflowClient) -> None:
    made = client.create_experiment("team/ß one", tags={"lab": "a", "old": "b"})
    client.set_experiment_tag(made, "lab", "c")
    client.delete_experiment_tag(made, "old")
    (found,) = client.search_experiments(filter_string="name LIKE 'team/%' AND tags.lab = 'c'")
    assert (found.experiment_id, found.tags) == (made, {"lab": "c"})
    with refused("RESOURCE_ALREADY_EXISTS"):
        client.create_experiment("ours")
    assert client.get_experiment("0").name == "default"
    first = client.search_experiments(max_results=2, order_by=["name"])
    rest = client.search_experiments(order_by=["name"], page_token=first.token)
    names = [one.name for one in first + rest]
    assert names == sorted(one.name for one in client.search_experiments()) and "ours" in names
