"""The extension as another project uses it."""

import importlib
import re
import subprocess
import sys
import zipfile
from textwrap import indent
from xml.etree import ElementTree

import attrs
import myst_parser
import pytest
from packaging.version import Version
from sphinx.errors import ConfigError

import rummikub_core as rk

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


def myst(*lines, directive="rummikub-turn"):
    return "\n".join(["", f"```{{{directive}}}", *lines, "```", ""]).replace(
        "{rummikub-table}", "{rummikub-table} r1-3"
    )


def with_rules(**fields):
    return f"import rummikub_core as rk\nrummikub_rulesets = {{'ours': rk.Ruleset(**{fields!r})}}\n"


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def add_module(project, monkeypatch):
    monkeypatch.syspath_prepend(project.root)
    return lambda name, code: (project.root / f"{name}.py").write_text(code, encoding="utf-8")


def test_a_turn_is_drawn_and_judged(project):
    status, log, page = project.write(JOKER_MOVES.format(expect="legal"), "nitpicky = True").build()
    assert (status, log) == (0, "")
    assert page.count("<svg") == 1
    assert "The <em>joker</em> moves &lt;b&gt;." in page
    assert ">sabra<" in page
    assert "joker_set_locked" in page
    assert "Before  r4" not in page
    assert "rummikub.css" in page
    assert (project.root / "_out" / "_static" / "rummikub.css").exists()


def test_other_builders_get_text(project):
    words = project.write(JOKER_MOVES.format(expect="Legal")).words()
    assert "Before r4 r5 r6 j=7 Rack +b7 +k7 After r4 r5 r6 +b7 +k7 j=7 **Legal** in standard " in words
    assert re.search(r"The same in standard-40, .*\. \*\*Illegal\*\* in sabra\. \w.* \(joker_set_locked\)\.", words)


def test_several_codes_in_any_order(project):
    words = project.write(turn(rack="r1", after="r1 r2", expect="tile_not_on_rack, invalid_set")).words()
    assert re.search(r"in standard Set 1 \(r1 r2\) has 2 tiles.* \(invalid_set\)\. .* \(tile_not_on_rack\)\.", words)
    assert words.endswith("The same in every edition.")


def test_a_first_meld_in_a_named_edition(project):
    text = turn(rack="r9-11", after="r9-11", first_meld="", edition="Standard 40", expect="initial_meld_too_low")
    assert "**Illegal** as an initial meld in standard-40 " in project.write(text).words()


def test_a_position_that_other_boxes_cannot_hold(project):
    text = turn(before="r1 j j", rack="j", after="r1 j j j", edition="xp", expect="legal")
    words = project.write(text, "rummikub_editions = ['standard', 'sabra']").words()
    assert words.endswith("**Legal** in xp **Impossible** in standard and sabra. The box lacks these tiles.")


def test_a_table_that_other_rules_cannot_have(project):
    text = turn(before="r12 r13 r1", rack="r11", after="r11-13 r1", edition="ours", expect="legal")
    words = project.write(text, with_rules(one_after_highest=True)).words()
    assert words.endswith("**Impossible** in every edition. The table before the turn is not valid.")


CORNER_RULE = """
import attrs

@attrs.frozen
class Corner:
    name = "corner"

    def extra_sets(self, rules):
        yield "r13 r1 r2"
"""


def test_extra_sets_and_the_fields_of_a_round(project, add_module):
    add_module("corner_rule", CORNER_RULE)
    conf = (
        "import rummikub_core as rk, corner_rule\n"
        "rummikub_rulesets = {'ours': rk.Ruleset(house_rules=[corner_rule.Corner()], draw_count=2, redeal_pairs=3)}"
    )
    text = turn(rack="r13 r1 j", after="r13 r1 j", edition="ours", expect="legal")
    text += turn(before="r13 r1 j", rack="r2 b5 k5", after="r13 r1 r2 | b5 k5 j", edition="ours", expect="legal")
    words = project.write(text + "\n.. rummikub-table:: j r1 r2\n   :edition: ours\n", conf).words()
    assert "After +r13 +r1 +j=2 **Legal** in ours **Illegal** in every edition." in words
    assert "**Legal** in ours **Impossible** in every edition. The table before the turn is not valid." in words
    assert words.endswith("j=13 r1 r2")
    assert "joker as red 13, red 1, red 2" in project.build()[2]


def test_special_jokers(project):
    text = turn(before="b2 jd b5", rack="r7 r7 jm", after="b2 jd b5 | r7 jm r7", edition="twist", expect="legal")
    text += "\n.. rummikub-table:: o2 o3 jc r5\n   :edition: twist\n\n.. rummikub-rack:: jd jc jm\n   :edition: twist\n"
    words = project.write(text).words()
    assert "+r7 +jm +r7 **Legal** in twist **Impossible** in every other edition. The box lacks these tiles." in words
    assert re.search(r"o2 o3 jc\S* r5 jd jc jm$", words)


@pytest.mark.parametrize(
    ("fields", "options", "code"),
    [
        ({"ordered_runs": True}, {"rack": "r4-6", "after": "r6 r4 r5"}, "invalid_set"),
        ({"jokers_per_set": 1}, {"rack": "r5 j j", "after": "r5 j j"}, "invalid_set"),
        (
            {"opening_jokers": False},
            {"rack": "r9 r10 j", "after": "r9 r10 j", "first_meld": ""},
            "initial_meld_has_joker",
        ),
        ({"rearranging": False}, {"before": "r4-8", "rack": "r6", "after": "r4-6 | r6-8"}, "table_rearranged"),
    ],
)
def test_options_on_a_turn(project, fields, options, code):
    conf = with_rules(**fields) + "rummikub_editions = ['ours', 'standard']"
    assert project.write(turn(**options, expect=code), conf).words().endswith(f"({code}). **Legal** in standard.")


@pytest.mark.parametrize(
    ("conf", "others"),
    [
        ("", "every edition"),
        ("rummikub_editions = ['standard', 'xp']", "xp"),
        ("rummikub_editions = ['standard', 'xp', 'sabra']", "xp and sabra"),
        (with_rules(initial_meld=25).replace("ours", "xp"), ", ".join(list(rk.EDITIONS)[1:-1]) + r" and \S+"),
    ],
)
def test_a_verdict_claims_only_the_editions_that_were_asked(project, conf, others):
    words = project.write(turn(rack="r1-3", after="r1-3", expect="legal"), conf).words()
    assert re.search(rf"\*\*Legal\*\* in standard The same in {others}\.$", words)


FIRST_PLAY = {"before": "r4-6", "rack": "b10-13 r7", "after": "r4-7 | b10-13", "first_meld": ""}
ONE_COLOR = {"before": "r5 k5 j", "rack": "o5 b11 b12", "after": "r5 o5 k5 | b11 b12 j"}
LOOSE_JOKER = {"before": "r4-6 j", "rack": "b9 k9", "after": "r4-6 | b9 k9 j"}


@pytest.mark.parametrize(
    ("edition", "options", "expect", "assumed"),
    [
        ("pressman-2009", FIRST_PLAY, "initial_meld_uses_table", ["meld_then_play"]),
        ("lemada-2019", FIRST_PLAY, "initial_meld_uses_table", []),
        ("pressman-2009", LOOSE_JOKER, "joker_not_replaced", []),
        ("goliath-1994", LOOSE_JOKER, "joker_not_replaced", ["joker_release"]),
        ("goliath-1994", ONE_COLOR, "legal", ["joker_both_colors"]),
        ("nz-2024", ONE_COLOR, "legal", ["joker_release", "joker_both_colors"]),
        ("nz-2024", LOOSE_JOKER, "legal", ["joker_release"]),
        ("twist", LOOSE_JOKER, "legal", []),
        ("goliath-1994", {"rack": "r10-13", "after": "r10-13", "first_meld": ""}, "legal", ["initial_meld"]),
        ("nz-2024", {"rack": "r10-13", "after": "r10-13", "first_meld": ""}, "legal", []),
    ],
)
def test_a_verdict_names_the_assumptions_that_it_depends_on(project, edition, options, expect, assumed):
    words = project.write(turn(**options, expect=expect), f"rummikub_editions = [{edition!r}]").words()
    note = words.partition(f"In {edition} this depends on ")[2]
    assert [field for field in attrs.fields_dict(rk.Ruleset) if f"({field})" in note] == assumed
    assert ("assumed" in words) == bool(assumed)


def test_a_projects_own_version_of_a_preset_assumes_nothing(project):
    conf = with_rules(initial_meld=25).replace("ours", "pressman-2009") + "rummikub_editions = ['pressman-2009']"
    assert "assumed" not in project.write(turn(**FIRST_PLAY, expect="initial_meld_uses_table"), conf).words()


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


def test_a_label_is_shown_as_a_link_and_takes_the_caption_for_its_title(project):
    text = "\n.. _moves:\n" + JOKER_MOVES.format(expect="legal") + "\n.. rummikub-rack:: j\n   :name: joker\n"
    status, log, page = project.write(text + "\n:ref:`moves` and :ref:`joker`\n").build()
    assert (status, log) == (0, "")
    assert re.findall(r'href="#(\w+)"[^>]*>#(\w+)</a>', page) == [("moves", "moves"), ("joker", "joker")]
    assert '<span class="std std-ref">The joker moves &lt;b&gt;.</span>' in page
    assert "#moves" not in project.words()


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
        (turn(rack="bl7", after="r1", expect="legal"), "'bl7' has a word that is not known"),
        (turn(rack="r1", after="r1", expect="legal", edition="sabre"), "Did you mean 'sabra'?"),
        ("\n.. rummikub-table:: r1 r2 r4\n", "r3 is missing"),
    ],
)
def test_a_bad_example_fails_the_build(project, text, reason):
    status, log, _ = project.write(text).build("text")
    assert status == 1
    assert "index.rst:4: ERROR" in log
    assert reason in log


LOW_RUN = [":rack: r1-3 b5", ":expect: legal", ":after: r1-3"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (myst(*LOW_RUN, ":first_meld:"), "Unknown option 'first_meld'. Did you mean 'first-meld'?"),
        (myst(*LOW_RUN, ":Edition: xp"), "Unknown option 'Edition'. Did you mean 'edition'?"),
        (myst(*LOW_RUN, ":opening:"), "Unknown option 'opening'. Choose from: before, rack"),
        (myst(*LOW_RUN, ":first-meld: maybe"), "Unknown value of :first-meld: 'maybe'"),
        (myst(*LOW_RUN, "   | b5"), "the line '| b5' is part of no option"),
        (myst(*LOW_RUN, "", ":first-meld:"), "the line ':first-meld:' is part of no option"),
        (myst("b1-3", directive="rummikub-table"), "the line 'b1-3' is part of no option"),
        (myst(*LOW_RUN, directive="rummikub-trun"), "it was not judged"),
    ],
)
def test_what_myst_would_drop_fails_the_build(project, text, reason):
    status, log, page = project.write_myst(text, "suppress_warnings = ['myst.directive_option']").build("text")
    assert status == 1
    assert reason in log
    assert "Legal" not in page


@pytest.mark.skipif(Version(myst_parser.__version__) < Version("5.2"), reason="it hides a directive's own text")
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (myst(":after: b5", *LOW_RUN), "the option :after: is given more than once"),
        (myst("---", "after: b5", *(line[1:] for line in LOW_RUN), "---"), ":after: is given more than once"),
        (myst(*LOW_RUN, ":before: | b1-3"), "the options cannot be read"),
        (myst(":edition:xp", directive="rummikub-table"), "the options cannot be read"),
    ],
)
def test_what_only_the_text_of_a_myst_directive_shows_fails_the_build(project, text, reason):
    test_what_myst_would_drop_fails_the_build(project, text, reason)


@pytest.mark.parametrize(
    "text",
    [
        myst(*LOW_RUN, ":first-meld: no"),
        myst("---", "rack: r1-3 b1-3", "after: |", "  r1-3", "  b1-3", "expect: legal", "---"),
        myst(":rack: r9-11", ":after: r9-11", ":first-meld: true", ":expect: legal"),
    ],
)
def test_other_ways_to_write_options_in_myst(project, text):
    words = project.write_myst(text).words()
    assert ("**Legal** as an initial meld in" if "true" in text else "**Legal** in standard") in words
    assert ("After +r1 +r2 +r3 +b1 +b2 +b3" in words) == ("b1-3" in text)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([*LOW_RUN, ":first_meld:"], "Did you mean 'first-meld'?"),
        ([*LOW_RUN, "", ":first-meld:"], "is part of no option"),
        ([":first-meld", *LOW_RUN], "the options cannot be read"),
        ([":before:b1-3", *LOW_RUN], "the options cannot be read"),
        ([*LOW_RUN, ":after: b5"], "it was not judged"),
        ([*LOW_RUN, "| b5"], "it was not judged"),
        ([*LOW_RUN, "   | b5"], "the verdict is invalid_set"),
    ],
)
def test_what_docutils_would_drop_fails_the_build(project, lines, reason):
    status, log, _ = project.write("\n.. rummikub-turn:: A run.\n" + indent("\n".join(lines), "   ")).build("text")
    assert status == 1
    assert reason in log


def test_a_caption_may_go_on_with_a_role(project):
    text = "\n.. rummikub-turn:: Note: a\n   :emphasis:`low` run.\n" + indent("\n".join(LOW_RUN), "   ")
    assert "Note: a *low* run." in project.write(text).words()


@pytest.mark.parametrize("wrapper", [".. only:: latex", ".. ifconfig:: False"])
def test_an_example_that_the_builder_leaves_out_is_still_judged(project, wrapper):
    text = f"\n{wrapper}\n" + indent(JOKER_MOVES.format(expect="invalid_set"), "   ")
    assert project.write(text, "extensions.append('sphinx.ext.ifconfig')").build()[0] == 1


def test_a_page_that_the_builder_leaves_out_is_still_judged(project):
    project.write(":orphan:\n" + JOKER_MOVES.format(expect="invalid_set"), page="draft.rst")
    assert project.write("").build("latex")[0] == 1


@pytest.mark.parametrize("text", [JOKER_MOVES.format(expect="invalid_set"), "\n.. rummikub-trun::\n"])
def test_a_failure_is_remembered_until_it_is_mended(project, text):
    project.write(text)
    for _ in range(2):
        status, log, _ = project.build("text")
        assert (status, "index.rst:4: ERROR" in log) == (1, True)
    assert project.write(JOKER_MOVES.format(expect="legal")).build("text")[:2] == (0, "")


def test_an_epub_declares_the_pages_that_hold_pictures(project):
    project.write("", page="plain.rst")
    project.write(
        "\n.. toctree::\n\n   plain\n" + JOKER_MOVES.format(expect="legal"), "version = '1'\ncopyright = 'us'"
    )
    for _ in range(2):
        assert project.build("epub")[:2] == (0, "")
        with zipfile.ZipFile(project.out / "club.epub") as book:
            items = ElementTree.fromstring(book.read("content.opf")).findall(".//{*}item[@properties]")
            assert (
                ElementTree.fromstring(book.read("index.xhtml")).find(".//{http://www.w3.org/2000/svg}svg") is not None
            )
        assert {item.get("href"): item.get("properties") for item in items} == {
            "nav.xhtml": "nav",
            "index.xhtml": "svg",
        }


@pytest.mark.parametrize("markup", ["rst", "myst"])
def test_gettext_extracts_a_caption_and_no_verdict(project, markup):
    if markup == "rst":
        project.write(JOKER_MOVES.format(expect="legal") + "   :name: moves\n")
    else:
        project.write_myst(myst(*LOW_RUN, ":name: moves").replace("}", "} The *joker* moves <b>."))
    status, log, catalog = project.build("gettext")
    assert (status, log) == (0, "")
    assert re.findall('msgid "(.+)"', catalog) == ["Club rules", "The *joker* moves <b>."]


def test_a_caption_is_translated(project):
    messages = project.root / "locales" / "de" / "LC_MESSAGES"
    messages.mkdir(parents=True)
    (messages / "index.po").write_text(
        'msgid "The *joker* moves <b>."\nmsgstr "Der *Joker* zieht."\n', encoding="utf-8"
    )
    words = project.write(JOKER_MOVES.format(expect="legal"), "language = 'de'").words()
    assert "Der *Joker* zieht. Before r4" in words


@pytest.mark.slow
@pytest.mark.parametrize(("expect", "status"), [("legal", 0), ("invalid_set", 1)])
def test_the_exit_status_of_a_parallel_build_without_w(project, expect, status):
    project.write(JOKER_MOVES.format(expect=expect))
    for number in range(6):
        (project.root / f"page{number}.rst").write_text(":orphan:\n\nA page.\n", encoding="utf-8")
    command = [sys.executable, "-m", "sphinx", "-q", "-j", "2", str(project.root), str(project.root / "_out")]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == status
    assert "Traceback" not in result.stderr


def test_a_projects_own_rules_and_their_text_stays_text(project, add_module):
    add_module("club_rules", HOUSE_RULE)
    conf = (
        "import rummikub_core as rk, club_rules\n"
        "rummikub_rulesets = {'<club>': rk.Ruleset(house_rules=[club_rules.Never()])}\n"
        "rummikub_editions = ['<club>']"
    )
    status, log, page = project.write(JOKER_MOVES.format(expect="Never<i>"), conf).build()
    assert (status, log) == (0, "")
    assert ">&lt;club&gt;<" in page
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
