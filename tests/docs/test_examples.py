import re
from pathlib import Path

import pytest

from . import readme_picture
from .code_blocks import blocks_of, run_page

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    if any(blocks_of(page.read_text(encoding="utf-8")))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_page(page.read_text(encoding="utf-8"), str(page))


def test_the_main_pages_have_examples():
    assert {"README.md", "tour.md", "rulebook.md", "notation.md"} <= {page.name for page in PAGES}


@pytest.mark.parametrize(
    ("page", "error"),
    [
        ("```python\n1 / 0\n```", ZeroDivisionError),
        ("1. In a list:\n\n   ```python\n   1 / 0\n   ```", ZeroDivisionError),
        (":::{note}\n```python\n1 / 0\n```\n:::", ZeroDivisionError),
        ("<!-- not-run: -->\n```python\n1 / 0\n```", ZeroDivisionError),
        ("```pycon\n>>> 1 + 1\n3\n```", AssertionError),
        ("```pycon\n1 + 1\n```", AssertionError),
    ],
)
def test_a_wrong_example_fails(page, error):
    with pytest.raises(error):
        run_page(page, "page.md")


def test_blocks_share_a_namespace_and_can_opt_out():
    page = (
        "```pycon\n>>> a = 1\n```\n"
        "<!-- not-run: needs a cluster -->\n```python\na = 2\n```\n"
        "```python\nraise KeyError(a)\n```"
    )
    with pytest.raises(KeyError, match="1"):
        run_page(page, "page.md")


def test_the_readme_picture_is_what_the_renderer_draws():
    assert readme_picture.PATH.read_text(encoding="utf-8") == readme_picture.draw(), readme_picture.__doc__


def test_the_readme_pictures_its_first_example():
    _, code, _ = next(blocks_of(README))
    assert all(f'"{text}"' in code for text in (readme_picture.BEFORE, readme_picture.AFTER, readme_picture.RACK))
    assert f"({readme_picture.PATH.relative_to(ROOT).as_posix()})" in README


def test_the_readme_links_lead_somewhere():
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", README)
    assert targets
    assert [target for target in targets if not (ROOT / target).exists()] == []
