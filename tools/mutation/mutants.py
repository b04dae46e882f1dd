"""Mutants of every function and method of a module, made by mutmut.

mutmut passes over decorated functions, such as properties and cached functions. So it is shown the source without
decorators, and a mutant takes effect by replacing the code of the function that the decorators wrap.
"""

import __future__

import ast
import inspect
import re
from collections import Counter
from itertools import takewhile
from operator import eq
from types import FunctionType
from typing import NamedTuple

from mutmut.mutation.file_mutation import create_mutations, deep_replace

CONTEXT = 6
"""How many tokens on each side of a change go into a mutant's name."""


class Mutant(NamedTuple):
    name: str
    """The function and the change, with no line number, so that it outlasts edits elsewhere."""
    function: FunctionType
    source: str
    lines: range
    """The statement that changes. A test that runs none of these lines cannot notice."""

    def install(self):
        """Change the function in this process's memory. No file is touched."""
        made = {}
        code = compile(self.source, "<mutant>", "exec", __future__.annotations.compiler_flag)
        exec(code, self.function.__globals__, made)
        for part in "__code__", "__defaults__", "__kwdefaults__":
            setattr(self.function, part, getattr(made[self.function.__name__], part))


def mutants_of(module, source):
    tree = ast.parse(source)
    functions = list(functions_in(tree, module))
    syntax, mutations, *_ = create_mutations(module.__file__, without_decorators(source, functions))
    seen = Counter()
    for mutation in mutations:
        line = mutation.source_span.start_line
        for node, function in functions:
            if line in lines_of(node):
                original = mutation.contained_by_top_level_function
                changed = syntax.code_for_node(deep_replace(original, mutation.original_node, mutation.mutated_node))
                name = f"{function.__qualname__}: {difference(syntax.code_for_node(original), changed)}"
                seen[name] += 1
                statements = [lines_of(each) for each in ast.walk(node) if isinstance(each, ast.stmt)]
                lines = min((each for each in statements if line in each), key=len)
                yield Mutant(name if seen[name] == 1 else f"{name} ({seen[name]})", function, changed, lines)


def functions_in(parent, owner):
    """Pair each definition with the plain function that it made."""
    for node in parent.body:
        if isinstance(node, ast.ClassDef):
            yield from functions_in(node, vars(owner)[node.name])
        elif isinstance(node, ast.FunctionDef):
            made = vars(owner)[node.name]
            if not inspect.ismemberdescriptor(made):  # attrs hides a cached property's function behind a slot
                yield node, inspect.unwrap(made.fget if isinstance(made, property) else made)


def without_decorators(source, functions):
    blank = {line for node, _ in functions for decorator in node.decorator_list for line in lines_of(decorator)}
    return "".join("\n" if number in blank else line for number, line in enumerate(source.splitlines(True), 1))


def lines_of(node):
    return range(node.lineno, node.end_lineno + 1)


def difference(original, changed):
    """Write a change as `if size «< → <=» 3:`."""
    old, new = (re.findall(r" ?(?:\w+|[-+*/<>=!|&^]+|\S)", " ".join(text.split())) for text in (original, changed))
    start = shared_start(old, new)
    shared = shared_start(old[start:][::-1], new[start:][::-1])
    stop = len(old) - shared
    parts = old[:start][-CONTEXT:], old[start:stop], new[start : len(new) - shared], old[stop:][:CONTEXT]
    return "{} «{} → {}» {}".format(*("".join(part).strip() for part in parts)).strip()


def shared_start(old, new):
    return len(list(takewhile(bool, map(eq, old, new))))
