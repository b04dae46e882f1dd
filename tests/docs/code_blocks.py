"""Runs the Python examples of a Markdown page."""

import contextlib
import doctest
import re
import sys
import types

from markdown_it import MarkdownIt

_LANGUAGES = {"python": "python", "py": "python", "python3": "python", "pycon": "pycon"}


def blocks_of(text):
    """Yield the language, the code and the line before the code, for each block that has to run."""
    lines = text.splitlines()
    for token in MarkdownIt().parse(text):
        words = token.info.replace("{code-block}", "").split()
        if token.type == "fence" and words and words[0] in _LANGUAGES:
            fence = token.map[0]
            if not (fence and re.fullmatch(r"<!-- not-run: \S.* -->", lines[fence - 1].strip())):
                yield _LANGUAGES[words[0]], token.content, fence + 1


def run_page(text, filename):
    """Run a page from top to bottom in one module, which is importable so that its classes can be pickled."""
    module = types.ModuleType("documented_example")
    with _importable(module):
        for language, code, line in blocks_of(text):
            if language == "python":
                exec(compile("\n" * line + code, filename, "exec"), vars(module))
            else:
                _run_doctest(code, vars(module), filename, line)


@contextlib.contextmanager
def _importable(module):
    sys.modules[module.__name__] = module
    try:
        yield
    finally:
        del sys.modules[module.__name__]


def _run_doctest(code, namespace, filename, line):
    test = doctest.DocTestParser().get_doctest(code, {}, filename, filename, line)
    assert test.examples, f"{filename}:{line}: a pycon block has no >>> prompt"
    test.globs = namespace  # a doctest would work on a copy
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
