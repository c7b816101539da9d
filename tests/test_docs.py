import re

import pytest

from tests.support.command import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_benchmarks_exist(page):
    text = page.read_text()
    named = [page.parent / link for link in re.findall(r"\]\(([^)#:]+)[#)]", text)]
    named += [
        ROOT / f"{name.replace('.', '/')}.py"
        for name in re.findall(r"-m ((?:benchmarks|training)\.[a-z_]+)", text)
    ]
    assert [str(path) for path in named if not path.exists()] == []
