import re
from itertools import pairwise
from pathlib import Path

import pytest

from pages import PAGES, spans_of, tokens_of


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    pairs = pairwise(tokens_of(page))
    headings = [inside.content for token, inside in pairs if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link: str, page: Path) -> bool:
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_relative_links_resolve(page: Path):
    links = [span.attrGet("href") or span.attrGet("src") for span in spans_of(page)]
    assert [link for link in links if link and ":" not in link and not resolves(link, page)] == []
