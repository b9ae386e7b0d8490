import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

from pages import PAGES, blocks_of, commands_of, spans_of
from reader import PROGRAM, Reader

TUTORIAL = Path("docs/tutorial.md")

# Every other command is run.
PAGES_NOT_RUN = {
    Path("docs/deploy.md"): "needs root, Docker or a cluster; tests/deploy follows it",
    Path("docs/development.md"): "builds, and runs these tests",
}
COMMANDS_NOT_RUN = {
    r"^(make|bench/gpu.sh|build/bin/)": "builds, or needs a build",
    r"^pip install|dataset fetch": "downloads",
    r"https?://": "names a server that is not the test's",
    r"^emosweep up\b": "does not end; the test has started its own, on a free port",
    r"^emosweep slurm": "needs Slurm; tests/system/slurm_test.cpp has one",
    r"^emosweep bench": "takes minutes; tests/system/bench_test.cpp runs them in small",
} | {tool: "is not installed" for tool in ("jq", "pdflatex") if not shutil.which(tool)}


def without_comments(text: str) -> str:
    return re.sub(r"(^|\s)#.*", "", text)


def commands_to_run(page: Path) -> list[str]:
    left_out = re.compile("|".join(COMMANDS_NOT_RUN))
    commands = [] if page in PAGES_NOT_RUN else commands_of(page)
    return [c for c in commands if without_comments(c) and not left_out.search(without_comments(c))]


def test_the_tutorial_runs_as_it_is_written(newcomer: Reader):
    for block in blocks_of(TUTORIAL, "yaml"):
        name = re.match(r"# (\S+\.yaml)\n", block)[1]
        (newcomer.home / name).write_text(block)
    newcomer.run(commands_to_run(TUTORIAL))


@pytest.mark.parametrize(
    "page", [p for p in PAGES if p != TUTORIAL and commands_to_run(p)], ids=str
)
def test_the_page_runs_in_small(page: Path, regular: Reader):
    regular.run(commands_to_run(page), small=True)


@cache
def help_of(*command: str) -> str:
    return subprocess.check_output([PROGRAM, *command, "--help"], text=True)


def unknown_words(words: list[str]) -> list[str]:
    """Of what follows `emosweep`, the subcommands and flags that --help does not list."""
    command = []
    for word in words:
        choices = help_of(*command).partition("SUBCOMMANDS:")[2]
        if not choices or not word.islower() or word.startswith("-"):
            break
        if not re.search(rf"^  {re.escape(word)} ", choices, re.MULTILINE):
            return [word]
        command.append(word)
    known = re.findall(r"--?[a-z][\w-]*", help_of(*command))
    return [word for word in words if word.startswith("-") and word not in known]


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_every_command_and_flag_exists(page: Path):
    """This takes in the commands that are not run, and those within sentences."""
    texts = [span.content for span in spans_of(page) if span.type == "code_inline"]
    texts += [without_comments(command).replace("\\\n", "") for command in commands_of(page)]
    for text in texts:
        # From where a shell would take it as a program, up to what is not for emosweep.
        for call in re.findall(r"(?:^|bin/|[&|(] *|-- )emosweep ((?:(?! -- )[^&|;<>)\n])*)", text):
            assert unknown_words(re.findall(r"[^\s\[\]=]+", call)) == [], text
