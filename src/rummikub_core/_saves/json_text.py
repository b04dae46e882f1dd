"""JSON text, read and written within limits.

The text is measured before it is parsed, so that a refusal takes little time or memory.
"""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, islice
from typing import Any

from .._base.errors import SaveError
from .._base.guards import printable, quote, wrong_type
from .node import Flaw, Node

MAX_BYTES = 16_000_000
MAX_DEPTH = 32
MAX_VALUES = 1_000_000
"""Keys and values together. Size alone is not enough: 16 MB of empty lists would parse into over 512 MB."""
MAX_DIGITS = 100

_BOM = "\ufeff"
_TOO_LARGE = f"The save is larger than the limit of {MAX_BYTES // 1_000_000} MB"
_TOO_LONG = Flaw(f"the number has more than {MAX_DIGITS} digits")
_NOT_FINITE = Flaw("NaN and infinity are not numbers in JSON")
_CHUNK = 1 << 16
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # +1 and -1, as signed bytes
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))

one_line = json.JSONEncoder().encode


def parse_json(save: object) -> Node:
    """Parse a save. One that is already decoded is written out first, so that it meets the same checks."""
    text = _text_of(save).lstrip(_BOM)
    if not text or text.isspace():
        raise SaveError("The save is empty")
    _require_shape(text)
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_int=_int, parse_float=_float, parse_constant=_float)
    try:
        return Node(decoder.decode(text))
    except json.JSONDecodeError as error:
        raise _error_at(text, error.pos, f"this is not valid JSON: {_cause(error)}") from None


def _text_of(save: object) -> str:
    if isinstance(save, (Mapping, list)):
        save = _encoded(save)
    if not isinstance(save, (str, bytes, bytearray)):
        raise wrong_type("The save", "text, bytes or a dict of decoded JSON", save)
    if len(save) > MAX_BYTES or (isinstance(save, str) and len(save.encode(errors="replace")) > MAX_BYTES):
        raise SaveError(_TOO_LARGE)
    try:
        return save if isinstance(save, str) else save.decode(json.detect_encoding(save))
    except UnicodeDecodeError as error:
        good = error.object[: error.start].decode(error.encoding).lstrip(_BOM)
        raise _error_at(good, len(good), f"this is not {error.encoding.upper()} text. Save the file as UTF-8") from None


def _encoded(decoded: object) -> str:
    encoder = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"), default=_as_dict)
    try:
        # A value takes fewer than four pieces, so text that is cut short here is refused for its number of values.
        return _joined(islice(encoder.iterencode(decoded), 4 * MAX_VALUES))
    except RecursionError:
        raise SaveError(f"The save is nested deeper than the limit of {MAX_DEPTH} levels") from None
    except SaveError:
        raise
    except (TypeError, ValueError) as error:  # a key that is no text, or a number with thousands of digits
        raise SaveError(f"The save is not decoded JSON: {printable(str(error), 80)}") from None


def _as_dict(value: object) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        raise TypeError(f"it holds a {type(value).__name__}")
    return dict(value)


def _error_at(text: str, offset: int, problem: str) -> SaveError:
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    return SaveError(f"Line {line}, column {column}: {problem}")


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


def _require_shape(text: str) -> None:
    """Raise if JSON is nested too deeply or has too many values."""
    # One byte for each character, with escapes blanked, so that each quote left opens or closes a string.
    data = text.encode("ascii", "replace").replace(b"\\\\", b"  ").replace(b'\\"', b"  ")
    depth = values = in_string = 0
    for start in range(0, len(data), _CHUNK):
        chunk = data[start : start + _CHUNK]
        parts = chunk.split(b'"')
        structure = b"".join(parts[in_string::2])
        steps = memoryview(structure.translate(_STEPS, _NOT_BRACKETS)).cast("b")
        depths = list(accumulate(steps, initial=depth))
        if max(depths) > MAX_DEPTH:
            offset = start + _offset_of_excess(chunk, depth, in_string)
            raise _error_at(text, offset, f"the JSON is nested deeper than the limit of {MAX_DEPTH} levels")
        values += sum(map(structure.count, b",:[{"))
        if values > MAX_VALUES:
            raise SaveError(f"The save has more than the limit of {MAX_VALUES} keys and values")
        depth, in_string = depths[-1], (in_string + len(parts) - 1) % 2
        if depth < 0:
            return  # a bracket too many, which the parser will not get past


def _offset_of_excess(chunk: bytes, depth: int, in_string: int) -> int:
    offset = -1
    while depth <= MAX_DEPTH:
        offset += 1
        byte = chunk[offset]
        in_string ^= byte in b'"'
        if not in_string:
            depth += (byte in b"[{") - (byte in b"]}")
    return offset


def write_json(document: dict[str, Any]) -> str:
    """Lay out a save, which has to be within the limits so that it can be loaded."""
    text = _joined(_pieces(document, "\n"))
    _require_shape(text)
    return text


def _joined(pieces: Iterable[str]) -> str:
    """Join pieces, and stop as soon as they are too long."""
    kept, size = [], 0
    for piece in pieces:
        size += len(piece)
        if size > MAX_BYTES:
            raise SaveError(_TOO_LARGE)
        kept.append(piece)
    return "".join(kept)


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
