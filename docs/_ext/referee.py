"""The referee page: its scripts, the engine that they load, and the "Try it" link under each judged example."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path
from urllib.parse import urlencode

from docutils import nodes
from packaging.requirements import Requirement
from sphinx.errors import ExtensionError

import rummikub_core as rk
from rummikub_core.sphinx._directives import is_first_meld

PYODIDE_VERSION = "314.0.8"
PAGE = "referee"

DOCS = Path(__file__).parents[1]
SOURCES = DOCS / "_referee"
PYTHON_MODULES = ["_referee/bridge.py", "_referee/answers.py", "_ext/example_rules.py", "_ext/rounds.py"]
# The first link to the rulebook in each entry of the page of violation codes.
RULE_OF_CODE = re.compile(r"^\(violation-(\w+)\)=$.*?\]\(#(rule-[\w-]+)\)", re.MULTILINE | re.DOTALL)


def build_engine(folder):
    """Write bridge.mjs and what it loads: the pure wheel, and a zip of its dependencies and of our Python modules."""
    shutil.rmtree(folder, ignore_errors=True)
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", str(folder)]
    environment = {**os.environ, "RUMMIKUB_COMPILE": "0"}
    built = subprocess.run(command, cwd=DOCS.parent, env=environment, capture_output=True, text=True)
    if built.returncode:
        raise ExtensionError(f"The referee's wheel could not be built:\n{built.stderr}")
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(folder / "support.zip", "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in dependency_files():
            archive.write(file.locate(), file)
        for module in PYTHON_MODULES:
            archive.write(DOCS / module, Path(module).name)
    (folder / "archives.json").write_text(json.dumps([wheel.name, "support.zip"]), encoding="utf-8")
    shutil.copy(SOURCES / "bridge.mjs", folder)
    shutil.make_archive(folder, "zip", folder.parent, folder.name)


def dependency_files():
    """Yield the source and the licence of each dependency. They are plain Python, so the installed copies will do."""
    for requirement in map(Requirement, metadata.requires("rummikub-core")):
        if not requirement.marker:  # which an extra has
            files = metadata.files(requirement.name)
            yield from (file for file in files if file.suffix == ".py" or file.name.startswith("LICENSE"))


def write_files(app, builder):
    if builder.format == "html":
        static = Path(app.outdir, "_static").absolute()
        build_engine(static / "engine")
        ignore = shutil.ignore_patterns("*.py", "*.html", "*.mjs", "__pycache__")
        shutil.copytree(SOURCES, static / PAGE, ignore=ignore, dirs_exist_ok=True)


def add_scripts(app, page, template, context, doctree):
    if page != PAGE:
        return
    settings = {
        "pyodide": app.config.referee_pyodide.removesuffix("/") + "/",
        "boxes": {"Editions": list(rk.EDITIONS), "House rules": list(app.config.rummikub_rulesets)},
        "links": links(app),
    }
    app.add_js_file(
        None, body=json.dumps(settings).replace("<", r"\u003c"), type="application/json", id="referee-settings"
    )
    app.add_js_file(f"{PAGE}/page.js", type="module")
    app.add_css_file(f"{PAGE}/page.css")


def links(app):
    """Give the address and the title of each rule, edition and code, and of the rule that each code enforces."""
    found = {
        label: {"href": f"{app.builder.get_relative_uri(PAGE, page)}#{anchor}", "title": title}
        for label, (page, anchor, title) in app.env.domaindata["std"]["labels"].items()
        if label.startswith(("rule-", "edition-", "violation-"))
    }
    rules = RULE_OF_CODE.findall((DOCS / "violations.md").read_text(encoding="utf-8"))
    return found | {f"rule-for-{code}": found[rule] for code, rule in rules}


def add_try_it_links(app, doctree, page):
    if app.builder.format != "html":
        return
    for example in doctree.findall(nodes.container):
        options = example.get("options", {})
        if "expect" in options:
            link = nodes.reference(
                "", "Try it", refuri=f"{app.builder.get_relative_uri(page, PAGE)}#{address(options)}"
            )
            verdict = example.next_node(
                lambda node: isinstance(node, nodes.Element) and "rummikub-verdict" in node["classes"]
            )
            verdict += nodes.paragraph("", "", link, classes=["try-it"])


def address(options):
    """Give an example's position. Its parts have the names of the options."""
    parts = {name: text for name, text in options.items() if name not in ("name", "expect", "first-meld", "edition")}
    if parts.get("after") == "":
        parts["after"] = "|"  # no text at all would mean that the turn has not begun
    if is_first_meld(options):
        parts["first-meld"] = "yes"
    return urlencode(parts | {"edition": options.get("edition", "standard")})


def setup(app):
    app.add_config_value("referee_pyodide", f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/", "html")
    app.connect("write-started", write_files)
    app.connect("html-page-context", add_scripts)
    app.connect("doctree-resolved", add_try_it_links)
    return {"parallel_read_safe": True}
