"""The manual's pages, and what is in them. Paths are from the repository's root."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

PAGES = [Path("README.md"), Path("examples/README.md"), *sorted(Path("docs").glob("*.md"))]


def tokens_of(page: Path) -> list[Token]:
    return MarkdownIt().enable("table").parse(page.read_text())


def spans_of(page: Path) -> list[Token]:
    """What is within lines: links, images, code and text."""
    return [span for token in tokens_of(page) for span in token.children or []]


def blocks_of(page: Path, *languages: str) -> list[str]:
    fences = [token for token in tokens_of(page) if token.type == "fence"]
    return [fence.content for fence in fences if fence.info in languages]


def is_complete(command: str) -> bool:
    complaint = subprocess.run(["bash", "-n"], input=command, text=True, capture_output=True).stderr
    return not complaint and not command.endswith("\\\n")


def commands_of(page: Path) -> Iterator[str]:
    """Each has as many lines as bash needs. A block that names no language counts as commands."""
    for block in blocks_of(page, "sh", "bash", ""):
        command = ""
        for line in block.splitlines(keepends=True):
            command += line
            if is_complete(command):
                yield command.strip()
                command = ""
        assert not command, f"bash cannot read this, in {page}"
