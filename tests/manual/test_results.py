"""What the manual says of the papers' results, against the reports that are kept with it."""

import json
from pathlib import Path

import pytest

from reader import Reader

FOLDER = Path("docs/results")


def rows_of(report: Path) -> list[dict]:
    return json.loads(report.read_text())["rows"]


@pytest.mark.parametrize("search", sorted(FOLDER.glob("*-search.json")), ids=str)
def test_a_preset_is_its_searchs_best_config_and_the_one_reported(search: Path, regular: Reader):
    (best,) = rows_of(search)
    corpus = best["dataset"]
    # A preset says nothing of the features.
    features = {key: value for key, value in best["settings"].items() if key.startswith("encoder.")}
    plan = {"dataset": corpus, "model": "emotionic", "preset": f"{corpus}-base"}
    (regular.home / "preset.yaml").write_text(json.dumps(plan | {"settings": features}))
    regular.run(["emosweep submit preset.yaml --dry-run --json >plan.json"])
    (job,) = json.loads((regular.home / "plan.json").read_text())["jobs"]
    assert job["settings"] == best["settings"]
    assert job["settings"] == rows_of(FOLDER / f"{corpus}-emotionic.json")[0]["settings"]


def test_the_page_has_every_reported_score():
    page = Path("docs/results.md").read_text()
    reports = set(FOLDER.glob("*.json")) - set(FOLDER.glob("*-search.json"))
    rows = [row for report in reports for row in rows_of(report)]
    assert rows
    for row in rows:
        spread = "" if row["std"] is None else f" ± {100 * row['std']:.2f}"
        assert f"| {100 * row['mean']:.2f}{spread} " in page, row["label"]
