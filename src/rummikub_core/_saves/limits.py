"""How large a save may be. The text is measured before it is parsed, so a refusal takes little time or memory."""

from __future__ import annotations

from itertools import accumulate

from .._errors import SaveError
from .encoding import error_at

MAX_BYTES = 16_000_000
MAX_DEPTH = 32
MAX_VALUES = 1_000_000
"""Keys and values together. Size alone is not enough: 16 MB of empty lists would parse into over 512 MB."""
MAX_DIGITS = 100
MAX_MOVE_TILES = 400_000
"""Tiles in all the moves, or violations, of a save. Laying the largest box one tile a turn would list 354,060."""
MAX_HOUSE_VALUES = 100_000
"""Values in the fields of a save's house rules. Notation counts one for each character."""

_CHUNK = 1 << 16
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # +1 and -1, as signed bytes
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))


def require_size(save: str | bytes | bytearray) -> None:
    """Raise if a save has too many bytes. Text counts as UTF-8."""
    if isinstance(save, str) and len(save) <= MAX_BYTES and not save.isascii():
        save = save.encode("utf-8", "replace")
    if len(save) > MAX_BYTES:
        raise too_large()


def too_large() -> SaveError:
    """Make the error for a save of too many bytes."""
    return SaveError(f"The save is larger than the limit of {MAX_BYTES // 1_000_000} MB")


def require_shape(text: str) -> None:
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
            raise error_at(text, offset, f"the JSON is nested deeper than the limit of {MAX_DEPTH} levels")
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
