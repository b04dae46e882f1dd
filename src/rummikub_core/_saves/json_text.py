"""Strict JSON in, and JSON out in one fixed layout."""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from .._errors import SaveError
from .._guards import quote, wrong_type
from .encoding import BOM, decode_text, error_at
from .limits import MAX_BYTES, MAX_DIGITS, require_shape, require_size, too_large
from .node import Flaw, Node

_TOO_LONG = Flaw(f"the number has more than {MAX_DIGITS} digits")
_NOT_FINITE = Flaw("NaN and infinity are not numbers in JSON")

one_line = json.JSONEncoder().encode


def parse_json(save: str | bytes) -> Node:
    """Parse a save that is within the limits."""
    if not isinstance(save, (str, bytes, bytearray)):
        raise wrong_type("The save", "text or bytes", save)
    require_size(save)
    text = save.lstrip(BOM) if isinstance(save, str) else decode_text(save)
    if not text or text.isspace():
        raise SaveError("The save is empty")
    require_shape(text)
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_int=_int, parse_float=_float, parse_constant=_float)
    try:
        return Node(decoder.decode(text))
    except json.JSONDecodeError as error:
        raise error_at(text, error.pos, f"this is not valid JSON: {_cause(error)}") from None


def _cause(error: json.JSONDecodeError) -> str:
    ahead = error.doc[error.pos : error.pos + 2]  # the parser has skipped any whitespace
    if not ahead or error.msg.startswith("Unterminated"):
        return "it ends too soon"
    if ahead.startswith(("//", "/*", "#")):
        return "it cannot have comments"
    if ahead.startswith(("}", "]")) and error.doc[: error.pos].rstrip().endswith(","):
        return "a comma cannot come before a closing bracket"
    return error.msg.removesuffix(" at")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | Flaw:
    fields = dict(pairs)
    if len(fields) == len(pairs):
        return fields
    fields.clear()
    repeated, _ = Counter(key for key, _ in pairs).most_common(1)[0]
    return Flaw(f"the field {quote(repeated)} is given twice")


def _int(digits: str) -> int | Flaw:
    return int(digits) if len(digits.lstrip("-")) <= MAX_DIGITS else _TOO_LONG


def _float(digits: str) -> float | Flaw:
    if len(digits) > MAX_DIGITS:
        return _TOO_LONG
    return number if math.isfinite(number := float(digits)) else _NOT_FINITE


def write_json(document: dict[str, Any]) -> str:
    """Lay out a save, which has to be within the limits so that it can be loaded."""
    pieces, size = [], 0
    for piece in _pieces(document, "\n"):
        size += len(piece)
        if size > MAX_BYTES:
            raise too_large()
        pieces.append(piece)
    text = "".join(pieces)
    require_shape(text)
    return text


def _pieces(value: Any, margin: str) -> Iterator[str]:
    """Give a line to each field, and to each item of a list that is not just numbers or flags."""
    inner = f"{margin}  "
    if isinstance(value, dict):
        for index, (key, field) in enumerate(value.items()):
            yield f'{"," if index else "{"}{inner}"{key}": '
            yield from _pieces(field, inner)
        yield f"{margin}}}"
    elif isinstance(value, list) and value and not isinstance(value[0], int):
        for index, item in enumerate(value):
            yield f"{',' if index else '['}{inner}{one_line(item)}"
        yield f"{margin}]"
    else:
        yield one_line(value)
