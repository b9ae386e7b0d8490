"""The manual, followed against the program that EMOSWEEP names. See docs/development.md."""

import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pytest

from reader import Reader

SAMPLE = Path("examples/sample.csv").resolve()
TINY_ROBERTA = Path("tests/vectors/tiny-roberta").resolve()


@pytest.fixture(scope="session")
def stand_ins(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A home with all that pages take for granted, in small."""
    reader = Reader(tmp_path_factory.mktemp("stand-ins"))
    for name in ("PATH", "talk.csv"):
        shutil.copy(SAMPLE, reader.home / name)
    with zipfile.ZipFile(reader.home / "meld.zip", "w") as archive:
        archive.write(SAMPLE, "meld.csv")
    (reader.home / "edited.yaml").write_text("seeds: 3\n")

    datasets = ("sample", "meld", "emorynlp", "dailydialog")
    encoders = ("FacebookAI/roberta-base", "FacebookAI/roberta-large")
    commands = [f"emosweep dataset add {name} '{SAMPLE}'" for name in datasets]
    commands += [f"emosweep encoder add {name} '{TINY_ROBERTA}'" for name in encoders]
    commands += ["emosweep submit examples/meld.yaml", "emosweep submit examples/search.yaml"]
    with reader.serving():
        reader.run(commands, small=True)
    return reader.home


@pytest.fixture
def newcomer(tmp_path: Path) -> Iterator[Reader]:
    """Has an empty server."""
    reader = Reader(tmp_path)
    with reader.serving():
        yield reader


@pytest.fixture
def regular(stand_ins: Path, tmp_path: Path) -> Iterator[Reader]:
    """Has a copy of the stand-ins, so that no page depends on another."""
    reader = Reader(shutil.copytree(stand_ins, tmp_path / "home"))
    with reader.serving():
        yield reader
