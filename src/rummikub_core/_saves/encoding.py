"""From the bytes of a file, as an editor saved it, to text."""

from __future__ import annotations

import codecs

from .._errors import SaveError

BOM = "\ufeff"

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKED = (
    (codecs.BOM_UTF32_LE, "UTF-32-LE"),
    (codecs.BOM_UTF32_BE, "UTF-32-BE"),
    (codecs.BOM_UTF16_LE, "UTF-16-LE"),
    (codecs.BOM_UTF16_BE, "UTF-16-BE"),
)
# With no mark, where the zero bytes lie shows how wide the first characters are. They are ASCII in all our files.
_BY_ZEROS = {"x000": "UTF-32-LE", "000x": "UTF-32-BE", "x0x0": "UTF-16-LE", "0x0x": "UTF-16-BE"}


def decode_text(data: bytes, *, strict: bool = True) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a BOM. Unless `strict`, a bad byte becomes U+FFFD."""
    encoding = _encoding_of(data)
    try:
        return data.decode(encoding, "strict" if strict else "replace").lstrip(BOM)
    except UnicodeDecodeError as error:
        good = data[: error.start].decode(encoding).lstrip(BOM)
        raise error_at(good, len(good), f"this is not {encoding} text. Save the file as UTF-8") from None


def error_at(text: str, offset: int, problem: str) -> SaveError:
    """Make the error for a place in a text."""
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    return SaveError(f"Line {line}, column {column}: {problem}")


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKED:
        if data.startswith(mark):
            return encoding
    return _BY_ZEROS.get("".join("x" if byte else "0" for byte in data[:4]), "UTF-8")
