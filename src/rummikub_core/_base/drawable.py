"""Values that a notebook shows as a picture."""

from __future__ import annotations

from typing import Any


class Drawable:
    """Base of tiles, racks, sets and tables."""

    __slots__ = ()

    def _repr_svg_(self: Any) -> str:
        from ..render import svg

        return svg(self)
