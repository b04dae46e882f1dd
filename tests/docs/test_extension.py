"""The extension as another project uses it."""

import importlib
import subprocess
import sys

import pytest
from sphinx.errors import ConfigError

from .scratch_project import JOKER_MOVES, Project

HOUSE_RULE = """
import attrs
import rummikub_core as rk

@attrs.frozen
class Never:
    name = "never"

    def check(self, turn):
        yield rk.Violation(code="Never<i>", message="<script>no</script>\\x1b")
"""


def turn(**options):
    lines = [f"   :{name.replace('_', '-')}: {value}" for name, value in options.items()]
    return "\n".join(["", ".. rummikub-turn::", *lines, ""])


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_a_turn_is_drawn_and_judged(project):
    status, log, page = project.write(JOKER_MOVES.format(expect="legal"), "nitpicky = True").build()
    assert (status, log) == (0, "")
    assert page.count("<svg") == 1
    assert "The <em>joker</em> moves &lt;b&gt;." in page
    assert "in sabra: " in page
    assert "joker_set_locked" in page
    assert "Before  r4" not in page
    assert "rummikub.css" in page
    assert (project.root / "_out" / "_static" / "rummikub.css").exists()


def test_other_builders_get_text(project):
    words = project.write(JOKER_MOVES.format(expect="Legal")).words()
    assert "Before r4 r5 r6 j=7 Rack +b7 +k7 After r4 r5 r6 +b7 +k7 j=7 **Legal** in standard " in words
    assert words.endswith("pressman-2009 and goliath-1994. **Illegal** in sabra: joker_set_locked")


def test_several_codes_in_any_order(project):
    words = project.write(turn(rack="r1", after="r1 r2", expect="tile_not_on_rack, invalid_set")).words()
    assert "**Illegal** in standard: invalid_set, tile_not_on_rack Set 1 (r1 r2) has 2 tiles" in words
    assert words.endswith("The same in every edition.")


def test_a_first_meld_in_a_named_edition(project):
    text = turn(rack="r9-11", after="r9-11", first_meld="", edition="Standard 40", expect="initial_meld_too_low")
    assert "**Illegal** as an initial meld in standard-40: initial_meld_too_low" in project.write(text).words()


def test_a_position_that_other_boxes_cannot_hold(project):
    text = turn(before="r1 j j", rack="j", after="r1 j j j", edition="xp", expect="legal")
    assert project.write(text).words().endswith("goliath-1994 and sabra: the box lacks these tiles")


def test_tables_and_racks(project):
    text = "\n.. rummikub-table:: r4 j r6 | b1-3\n\n.. rummikub-rack:: j k2\n\n.. rummikub-table::\n"
    assert project.write(text).words().endswith("r4 j=5 r6 b1 b2 b3 k2 j (empty)")


def test_examples_and_codes_can_be_linked(project):
    text = turn(rack="r1", after="", expect="nothing_played", name="idle")
    text += "\n:ref:`See <idle>`\n\n.. _violation-nothing_played:\n\nIdle\n----\n"
    status, log, page = project.write(text).build()
    assert (status, log) == (0, "")
    assert 'href="#violation-nothing-played"' in page
    assert 'href="#idle"' in page


def test_the_projects_own_broken_links_still_warn(project):
    assert "undefined label" in project.write("\n:ref:`violation-nothing_played`\n").build()[1]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (JOKER_MOVES.format(expect="invalid_set"), "expected 'invalid_set', but in standard the verdict is legal"),
        (JOKER_MOVES.format(expect=""), "expected '', but"),
        (turn(rack="r1", after="r1", expect="legal"), "the verdict is invalid_set (Set 1 (r1) has 1 tile"),
        (turn(rack="r1", after="r1 r2", expect="invalid_set"), "; tile_not_on_rack ("),
        (turn(rack="r1", after="r1"), "the option :expect: is missing"),
        (turn(rack="bl7", after="r1", expect="legal"), "'bl7' is ambiguous"),
        (turn(rack="r1", after="r1", expect="legal", edition="sabre"), "Did you mean 'sabra'?"),
        ("\n.. rummikub-table:: r1 r2 r4\n", "r3 is missing"),
    ],
)
def test_a_bad_example_fails_the_build(project, text, reason):
    status, log, _ = project.write(text).build("text")
    assert status == 1
    assert "index.rst:4: ERROR" in log
    assert reason in log


def test_a_failure_is_not_forgotten_by_the_next_build(project):
    project.write(JOKER_MOVES.format(expect="invalid_set"))
    assert [project.build("text")[0] for _ in range(2)] == [1, 1]


@pytest.mark.parametrize(("expect", "status"), [("legal", 0), ("invalid_set", 1)])
def test_the_exit_status_of_a_parallel_build_without_w(project, expect, status):
    project.write(JOKER_MOVES.format(expect=expect))
    for number in range(6):
        (project.root / f"page{number}.rst").write_text(":orphan:\n\nA page.\n", encoding="utf-8")
    command = [sys.executable, "-m", "sphinx", "-q", "-j", "2", str(project.root), str(project.root / "_out")]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == status
    assert "Traceback" not in result.stderr


def test_a_projects_own_rules_and_their_text_stays_text(project, monkeypatch):
    (project.root / "club_rules.py").write_text(HOUSE_RULE, encoding="utf-8")
    monkeypatch.syspath_prepend(project.root)
    conf = (
        "import rummikub_core as rk, club_rules\n"
        "rummikub_rulesets = {'<club>': rk.Ruleset(house_rules=[club_rules.Never()])}\n"
        "rummikub_editions = ['<club>']"
    )
    status, log, page = project.write(JOKER_MOVES.format(expect="Never<i>"), conf).build()
    assert (status, log) == (0, "")
    assert "in &lt;club&gt;: " in page
    assert "&lt;script&gt;no&lt;/script&gt;\\x1b" in page
    assert not any(raw in page for raw in ["<script>no", "Never<i>", "\x1b", "The same in"])


@pytest.mark.parametrize(
    ("conf", "reason"),
    [
        ("rummikub_editions = []", "at least one edition"),
        ("rummikub_editions = 'standard'", "rummikub_editions must be a list"),
        ("rummikub_editions = ['standart']", "Did you mean 'standard'"),
        ("rummikub_rulesets = {'ours': 'sabra'}", "'ours' in rummikub_rulesets must be a Ruleset"),
        (HOUSE_RULE + "rummikub_rulesets = {'ours': rk.Ruleset(house_rules=[Never()])}", "define its house rules in a"),
    ],
)
def test_bad_settings(project, conf, reason):
    with pytest.raises(ConfigError, match=reason):
        project.write("", conf).build()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sphinx", None)
    monkeypatch.delitem(sys.modules, "rummikub_core.sphinx", raising=False)
    with pytest.raises(ImportError, match=r"rummikub-core\[sphinx\]"):
        importlib.import_module("rummikub_core.sphinx")
