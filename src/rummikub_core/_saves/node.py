"""A parsed value that knows its place in the file, so that every refusal can name it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple, ParamSpec, TypeVar

from .._base.errors import RummikubError, SaveError
from .._base.guards import MAX_NUMBER, quote, require_choice, require_int

T = TypeVar("T")
P = ParamSpec("P")

_EXACT_FLOATS = 2**53
_KINDS = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    float: "a number with a decimal point",
    bool: "true or false",
    type(None): "null",
}


class Flaw(NamedTuple):
    """Stands in for JSON that is refused anywhere. The parser does not know the place, so the reader reports it."""

    problem: str


class Node:
    """A value and the path to it. The path is made of our own field names and of indexes, never of input."""

    __slots__ = ("_key", "_parent", "value")

    def __init__(self, value: Any, key: str | int = "$", parent: Node | None = None) -> None:
        self.value = value
        self._key = key
        self._parent = parent
        if type(value) is Flaw:
            raise self.error(value.problem)

    @property
    def path(self) -> str:
        """The place, as in ``$.log[3].seat``."""
        if self._parent is None:
            return str(self._key)
        return f"{self._parent.path}[{self._key}]" if isinstance(self._key, int) else f"{self._parent.path}.{self._key}"

    def error(self, problem: str) -> SaveError:
        """Make the error for this place."""
        return SaveError(f"{self.path}: {problem}")

    def require(self, holds: object, problem: str) -> None:
        """Raise unless something holds."""
        if not holds:
            raise self.error(problem)

    def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call the core, and put this place on its refusal."""
        try:
            return function(*args, **kwargs)
        except RummikubError as error:
            raise self.error(str(error)) from None

    def of_type(self, kind: type[T]) -> T:
        """Return the value, which must be of exactly this JSON type."""
        if type(self.value) is not kind:
            raise self.error(f"expected {_KINDS[kind]}, not {_KINDS.get(type(self.value), 'a date or time')}")
        return self.value

    def text(self) -> str:
        """Return text that can be written as UTF-8."""
        text = self.of_type(str)
        self.require(is_unicode(text), "the text has a lone surrogate, which is not a character")
        return text

    def whole(self) -> int:
        """Return a whole number. Some languages write every number with a point, so ``3.0`` will do."""
        if type(self.value) is float and self.value.is_integer() and abs(self.value) < _EXACT_FLOATS:
            return int(self.value)
        return self.of_type(int)

    def number(self, lowest: int = 0, highest: int = MAX_NUMBER) -> int:
        """Return a whole number in a range."""
        return self.call(require_int, self.whole(), "the number", lowest, highest)

    def optional(self, read: Callable[[Node], T]) -> T | None:
        """Read a value that may be null."""
        return None if self.value is None else read(self)

    def choice(self, choices: Mapping[str, T], what: str) -> T:
        """Look up a name, in any letter case."""
        return self.call(require_choice, self.text(), choices, what)

    def items(self, most: int) -> Iterator[Node]:
        """Give the items of a list."""
        items = self.of_type(list)
        self.require(len(items) <= most, f"the list has {len(items)} items, and may have at most {most}")
        return (Node(item, index, self) for index, item in enumerate(items))

    def exactly(self, count: int) -> Iterator[Node]:
        """Give the items of a list of a known length."""
        found = len(self.of_type(list))
        self.require(found == count, f"the list must have {count} items, not {found}")
        return self.items(count)

    def fields(self, required: Collection[str], optional: Collection[str] = ()) -> dict[str, Node]:
        """Give the fields of an object under their proper names. No other field may be there."""
        names = {name: name for name in (*required, *optional)}
        found = {}
        for key, value in self.of_type(dict).items():
            name = names.get(key) or self.call(require_choice, key, names, "field")
            if name in found:
                raise self.error(f"the field {quote(name)} is given twice")
            found[name] = Node(value, name, self)
        for name in required:
            if name not in found:
                raise self.error(f"the field {quote(name)} is missing")
        return found

    def peek(self, name: str) -> Node | None:
        """Give the one field that says which others to expect."""
        for key, value in self.of_type(dict).items():
            if key.strip().lower() == name:
                return Node(value, name, self)
        return None

    def tag(self, name: str) -> Node:
        """Like `peek`, for a field that has to be there."""
        found = self.peek(name)
        if found is None:
            raise self.error(f"the field {quote(name)} is missing")
        return found


def is_unicode(text: str) -> bool:
    """Say whether text is free of surrogates."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True
