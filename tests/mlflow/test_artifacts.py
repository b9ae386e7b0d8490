import hashlib
import time
from pathlib import Path

import mlflow
import pytest
from mlflow import MlflowClient
from mlflow.store.artifact.artifact_repository_registry import get_artifact_repository

from scheduler import DATA, call, log_run

ROOT = "/api/2.0/mlflow-artifacts/artifacts"


def read_tree(folder: Path) -> dict[Path, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def is_stored(text: str) -> bool:
    return (DATA / "files" / hashlib.sha256(text.encode()).hexdigest()).exists()


def wait_until_freed(text: str) -> None:
    deadline = time.monotonic() + 120
    while is_stored(text):
        assert time.monotonic() < deadline, f"{text} was never freed"
        time.sleep(0.05)


def test_a_folder_comes_back_as_it_went(client: MlflowClient, tmp_path: Path) -> None:
    sent = tmp_path / "sent"
    (sent / "deep/er").mkdir(parents=True)
    (sent / "deep/er/weights.pt").write_bytes(bytes(range(256)) * 20_000)
    (sent / "größe + 1.txt").write_text("odd name")
    (sent / "empty").touch()
    with mlflow.start_run() as active:
        mlflow.log_artifacts(sent, "model")
        mlflow.log_artifact(sent / "empty")
        mlflow.log_dict({"a": 1}, "model.json")
    run = active.info.run_id
    listed = [(file.path, file.is_dir) for file in client.list_artifacts(run)]
    assert listed == [("empty", False), ("model", True), ("model.json", False)]
    assert client.list_artifacts(run, "model/deep/er")[0].file_size == 5_120_000
    for where in [
        {"run_id": run, "artifact_path": "model"},
        {"artifact_uri": f"runs:/{run}/model"},
    ]:
        back = mlflow.artifacts.download_artifacts(**where, dst_path=tmp_path / str(len(where)))
        assert read_tree(Path(back)) == read_tree(sent)
    get_artifact_repository(active.info.artifact_uri).delete_artifacts("model")
    assert [file.path for file in client.list_artifacts(run)] == ["empty", "model.json"]


def test_clean_up_keeps_what_a_run_has_and_frees_the_rest(client: MlflowClient) -> None:
    one, other = log_run("one", {}), log_run("other", {})
    for run, text, name in [
        (one, "shared", "a"),
        (other, "shared", "a"),
        (one, "first", "b"),
    ]:
        client.log_text(run, text, name)
    assert is_stored("first")
    client.log_text(one, "second", "b")
    wait_until_freed("first")
    assert is_stored("second")
    client.delete_run(one)
    wait_until_freed("second")
    assert mlflow.artifacts.load_text(f"runs:/{other}/a") == "shared"


@pytest.mark.parametrize(
    "path",
    [
        "",
        "..%2Fx",
        "a%2F.%2Fb",
        "a//b",
        "a%5Cb",
        "a%00b",
        "x" * 1000,
        "dir",
        "dir/file/x",
    ],
)
def test_an_odd_path_is_refused(client: MlflowClient, tokens: dict[str, str], path: str) -> None:
    run = log_run("one", {})
    client.log_text(run, "text", "dir/file")
    answer = call("PUT", f"{ROOT}/{run}/{path}", b"x", tokens["ann"])
    assert (answer.status_code, answer.json()["error_code"]) == (
        400,
        "INVALID_PARAMETER_VALUE",
    )
    assert [file.path for file in client.list_artifacts(run)] == ["dir"]
