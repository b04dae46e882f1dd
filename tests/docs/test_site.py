import enum
import importlib
import inspect
import posixpath
import re
import subprocess
import sys
from html import unescape
from pathlib import Path

import attrs
import pytest
from sphinx.util.inventory import InventoryFile

import rummikub_core as rk

from .scratch_project import JOKER_MOVES, Project

DOCS = Path(__file__).parents[2] / "docs"
EDGES = ["bots", "render", "testing", "pettingzoo", "pettingzoo.rummikub_v0", "sphinx"]
MODULES = ["rummikub_core", *(f"rummikub_core.{edge}" for edge in EDGES)]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "sphinx", "-q", "-W", "--keep-going", str(DOCS), str(out)]
    return out, subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(scope="module")
def site(build):
    return build[0]


@pytest.fixture(scope="module")
def inventory(site):
    """Each object's address, by its type and its name."""
    with (site / "objects.inv").open("rb") as stream:
        loaded = InventoryFile.load(stream, "", posixpath.join)
    return {
        kind: {name: item.uri if hasattr(item, "uri") else item[2] for name, item in items.items()}
        for kind, items in loaded.items()
    }


def page(site, name):
    return (site / name).read_text(encoding="utf-8")


def public_names(module_name):
    """Yield each public name in full, with what it names."""
    module = importlib.import_module(module_name)
    for name in module.__all__:
        value = getattr(module, name)
        yield f"{module_name}.{name}", value
        if inspect.isclass(value) and not issubclass(value, enum.Enum):
            ours = [base for base in value.__mro__ if base.__module__.startswith("rummikub_core")]
            for member in sorted({member for base in ours for member in vars(base) if not member.startswith("_")}):
                yield f"{module_name}.{name}.{member}", getattr(value, member)


def lacks_docstring(value):
    """A method may inherit its docstring. A class may not."""
    return not value.__doc__ if inspect.isclass(value) else inspect.isfunction(value) and not inspect.getdoc(value)


def test_the_site_builds_without_a_warning(build):
    assert (build[1].returncode, build[1].stderr) == (0, ""), build[1].stderr


@pytest.mark.parametrize("code", list(rk.ViolationCode))
def test_every_code_has_its_anchor(site, inventory, code):
    anchor = f"violation-{code.replace('_', '-')}"
    assert inventory["std:label"][f"violation-{code}"] == f"violations.html#{anchor}"
    assert f'id="{anchor}"' in page(site, "violations.html")


def test_another_project_links_to_a_code_through_intersphinx(site, tmp_path):
    mapping = {"rk": ("https://docs.example/", str(site / "objects.inv"))}
    conf = f"extensions.append('sphinx.ext.intersphinx')\nintersphinx_mapping = {mapping!r}"
    status, log, html = Project(tmp_path).write(JOKER_MOVES.format(expect="legal"), conf).build()
    assert (status, log) == (0, "")
    assert 'href="https://docs.example/violations.html#violation-joker-set-locked"' in html


def test_the_rulebook_draws_every_code_of_a_play():
    expected = set(re.findall(r"^:expect: (\w+)", (DOCS / "rulebook.md").read_text(encoding="utf-8"), re.MULTILINE))
    assert set(rk.ViolationCode) - expected == {"pool_empty", "must_draw", "not_your_turn", "round_over"}


@pytest.mark.parametrize("module", MODULES)
def test_every_public_name_is_in_the_api_reference(inventory, module):
    listed = {
        name
        for kind, items in inventory.items()
        for name, address in items.items()
        if kind.startswith("py:") and address.startswith("api.html")
    }
    assert [name for name, _ in public_names(module) if name not in listed] == []


@pytest.mark.parametrize("module", MODULES)
def test_every_public_name_has_a_docstring(site, module):
    assert importlib.import_module(module).__doc__
    # The built page shows the docstrings of attributes too, which Python itself drops.
    entries = re.findall(r'<dt class="sig[^>]* id="([\w.]+)">.*?<dd>(.*?)</dd>', page(site, "api.html"), re.DOTALL)
    empty = {name for name, words in entries if not words.strip()}
    assert [name for name, value in public_names(module) if name in empty or lacks_docstring(value)] == []


def test_the_api_reference_shows_no_machinery(site):
    words = re.sub("<.*?>", "", page(site, "api.html"))
    assert not re.findall(r"TypeAliasForwardRef|attr_dict|NOTHING\b|object at 0x|\*args: object", words)


def test_the_editions_table_has_every_preset_and_field(site):
    cells = {}
    for table in re.findall(r'<table class="editions.*?</table>', page(site, "editions.html"), re.DOTALL):
        rows = [re.findall(r"<t[hd][ >].*?</t[hd]>", row, re.DOTALL) for row in table.split("</tr>")[:-1]]
        head, *body = [[unescape(re.sub("<.*?>", "", cell)) for cell in row] for row in rows]
        cells |= {(name, row[0]): cell for row in body for name, cell in zip(head[1:], row[1:], strict=True)}
    fields = set(attrs.fields_dict(rk.Ruleset)) - {"house_rules"}
    assert {field for name, field in cells if name == "standard"} == fields
    for name, rules in rk.EDITIONS.items():
        changed = {field for field in fields if getattr(rules, field) != getattr(rk.Ruleset(), field)}
        assert {(name, field) for field in changed} <= set(cells)
    assert cells["xp", "jokers"] == "4"
    assert cells["sabra", "meld_then_play"] == "yes"
    assert cells["pressman-2009", "meld_then_play"] == "no*"
    assert cells["standard", "blocked_scoring"] == "racks†"
    assumed = [key for key, cell in cells.items() if cell.endswith("*")]
    assert len(assumed) == 20
    assert all(getattr(rk.edition(name), field) == getattr(rk.Ruleset(), field) for name, field in assumed)


def test_no_page_loads_anything_from_the_network(site):
    pages = list(site.glob("*.html"))
    assert pages
    for path in pages:
        assert not re.findall(r'<(?:script|link|img)[^>]*(?:src|href)="(?:https?:)?//', page(site, path.name)), path
