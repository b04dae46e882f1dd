import enum
import importlib
import inspect
import posixpath
import re
from collections import Counter
from html import unescape
from unittest import mock

import attrs
import pytest
from sphinx.util.inventory import InventoryFile

import rummikub_core as rk

from .labels import DOCS, labels
from .scratch_project import JOKER_MOVES, Project

pytestmark = pytest.mark.slow

RULES = ["rulebook", "twist", "one-after-13"]
CITED = [*RULES, "questions", "violations"]
EDGES = ["bots", "render", "testing", "gymnasium", "pettingzoo", "pettingzoo.rummikub_v0", "sphinx"]
MODULES = ["rummikub_core", *(f"rummikub_core.{edge}" for edge in EDGES)]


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


def source(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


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


def test_every_code_has_a_judged_example():
    expected = {name: set(re.findall(r"^:expect: (\w+)", source(name), re.MULTILINE)) for name in CITED}
    assert set(rk.ViolationCode) <= expected["violations"]
    assert set(rk.ViolationCode) - expected["rulebook"] == {"pool_empty", "must_draw", "not_your_turn", "round_over"}


def test_the_rules_cover_every_field():
    named = set(re.findall(r"`(\w+)`", "".join(map(source, RULES))))
    assert set(attrs.fields_dict(rk.Ruleset)) - named == set()


def test_the_labels_that_the_api_listing_holds_are_those_of_the_inventory(inventory):
    prefixes = {label.partition("-")[0] + "-" for label in labels()}
    assert labels() == sorted(label for label in inventory["std:label"] if label.startswith(tuple(prefixes)))
    assert {f"edition-{name}" for name in rk.EDITIONS} <= set(labels())


@pytest.mark.parametrize("name", CITED)
def test_every_example_and_ruling_shows_a_link_to_itself(site, inventory, name):
    written = re.findall(r"^:+\{(?:rummikub-|round|code-example|ruling|admonition)", source(name), re.MULTILINE)
    links = re.findall(r'href="#((?:example|ruling)-[\w-]+)"[^>]*>#\1</a>', page(site, f"{name}.html"))
    assert len(links) == len(written) > 0
    for label in links:
        assert inventory["std:label"][label] == f"{name}.html#{label}"
        assert f'id="{label}"' in page(site, f"{name}.html")


def test_every_page_shows_the_version(site):
    for path in DOCS.glob("*.md"):
        html = page(site, f"{path.stem}.html")
        assert f'"brand">rummikub-core {rk.__version__}<' in html
        assert (f"those of rummikub-core {rk.__version__}." in html) == ("rummikub-verdict" in html), path


def test_every_question_is_listed_and_its_short_answer_fits_its_example(site):
    index, *answers = page(site, "questions.html").partition("</article>")[0].split("<h3>")
    assert len(answers) == source("questions").count("\n### ") > 0
    for answer in answers:
        anchor, short = re.search(r'href="#([\w-]+)".*?</h3>\s*<p><strong>(.*?)<', answer, re.DOTALL).groups()
        assert f'href="#{anchor}"' in index
        verdicts = set(re.findall(r'<strong class="rummikub-([\w-]+)"', answer))
        if short == "It depends on your box.":
            assert answer.count('<strong class="rummikub-') > 1, anchor
        elif short.startswith("Yes"):
            assert verdicts == {"legal"}, anchor
        elif answer.startswith("Who "):  # no turn to judge
            assert "<svg" in answer, anchor
        else:
            assert re.match(r"No\b", short) or answer.startswith("What "), anchor
            assert len(verdicts) == 1, anchor


@pytest.mark.parametrize("name", rk.EDITIONS)
def test_a_rule_or_two_lead_to_each_edition(name):
    def holds(field, value):
        return str(getattr(rk.edition(name), field)) == {"on": "True", "off": "False"}.get(value, value)

    lines = re.findall(r"\(#edition-([\w-]+)\)\*\*\s+(.*)", source("which-box"))
    found = (box for box, cell in lines if all(holds(*each) for each in re.findall(r"`(\w+)` is (\w+)", cell)))
    assert next(found) == name


def test_a_round_that_ends_otherwise_than_its_page_says_fails_the_build(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(DOCS / "_ext")
    text = "\n.. round::\n   :racks: r1 | b2\n   :moves: 1 passes; 2 passes\n   :expect: scores -2 +2\n"
    status, log, _ = Project(tmp_path).write(text, "extensions.append('rulebook')").build()
    assert status == 1
    assert "but in standard it is 'scores +2 -2'" in log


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
        cells |= {
            (name, row[0].split()[-1]): cell for row in body for name, cell in zip(head[1:], row[1:], strict=True)
        }
    fields = set(attrs.fields_dict(rk.Ruleset)) - {"house_rules"}
    assert {field for name, field in cells if name == "standard"} == fields
    for name, rules in rk.EDITIONS.items():
        changed = {field for field in fields if getattr(rules, field) != getattr(rk.Ruleset(), field)}
        assert {(name, field) for field in changed} <= set(cells)
    assert cells["xp", "jokers"] == "4"
    assert cells["sabra", "meld_then_play"] == "yes"
    assert cells["pressman-2009", "meld_then_play"] == "no*"
    assert cells["standard", "blocked_scoring"] == "whole racks†"
    assert cells["sabra", "blocked_scoring"] == "differences"
    assumed = [key for key, cell in cells.items() if cell.endswith("*")]
    assert Counter(name for name, _ in assumed) == {"pressman-2009": 1, "goliath-1994": 13, "twist": 11, "nz-2024": 11}
    for name, field in assumed:
        model = rk.edition("lemada-2019" if name in ("twist", "nz-2024") else "standard")
        assert getattr(rk.edition(name), field) == getattr(model, field)


def test_only_the_referee_loads_the_engine_and_by_default_from_a_pinned_release(site, monkeypatch):
    assert [path.name for path in site.glob("*.html") if "referee/page.js" in page(site, path.name)] == ["referee.html"]
    monkeypatch.syspath_prepend(DOCS / "_ext")
    app = mock.Mock()
    importlib.import_module("referee").setup(app)
    assert re.fullmatch(r"https://cdn\.jsdelivr\.net/pyodide/v[\d.]+/full/", app.add_config_value.call_args.args[1])


def test_no_page_loads_anything_from_the_network(site):
    pages = list(site.glob("*.html"))
    assert pages
    for path in pages:
        assert not re.findall(r'<(?:script|link|img)[^>]*(?:src|href)="(?:https?:)?//', page(site, path.name)), path
