"""The public functions: each builds a scene, and hands it to one of the two writers."""

from __future__ import annotations

import rummikub_core

from .._base.guards import require_type
from .._changes.steps import Step
from .._notation.reader import TableLike, TilesLike
from .._rules.ruleset import Ruleset
from .._table.rack import Rack
from .._table.sets import Set
from .._table.table import Table
from .._tiles.tile import Tile
from ._scene import judged_scene, scene_of
from ._svg import write_svg
from ._text import write_text


def svg(thing: Tile | Set | Rack | Table | Step | rummikub_core.Board, *, caption: str = "") -> str:
    """Draw a tile, set, rack, table, step or board as an ``<svg>`` element, which is also a complete file.

    Each colour has a shape of its own and each kind of joker a mark, and a joker in a set shows what it stands for.
    A step shows the rows after it with its sentence, and a gold rim on the tiles that it moved. A board shows its
    rows and its rack as they lie, with a plus on each laid piece and a star on each that has changed, and its
    verdict once the turn has begun.

    The `caption` is plain text: it is drawn below the tiles, and joins the picture's text alternative.

    >>> from rummikub_core import render
    >>> "<title>Run: red 4, joker as red 5, red 6.</title>" in render.svg(rk.Set.parse("r4 j r6"))
    True
    """
    return write_svg(scene_of(thing), require_type(caption, str, "caption"))


def text(thing: Tile | Set | Rack | Table | Step | rummikub_core.Board, *, color: bool = False) -> str:
    """Write a tile, set, rack or table in notation, with one set to a line and each joker's number, as in ``j=7``.

    Without `color` the text parses back to an equal value. With it, the same text gains ANSI colours.

    A step is written as the numbered rows after it and its sentence, which do not parse back. Tiles that came from the
    rack start with ``+``, and those from another row with ``>``. A board is written as its numbered rows and its rack,
    with ``+`` on each laid piece and ``*`` on each that has changed, and its verdict once the turn has begun.

    >>> from rummikub_core import render
    >>> print(render.text(rk.Table.parse("r4 j r6 | b7 k7 o7")))
    r4 j=5 r6
    b7 o7 k7
    """
    return write_text(scene_of(thing), require_type(color, bool, "color"))


def turn_svg(
    before: TableLike,
    after: TableLike,
    rack: TilesLike,
    *,
    melded: bool,
    rules: Ruleset | None = None,
    caption: str = "",
) -> str:
    """Judge a turn as :func:`~rummikub_core.check_turn` does, and draw it with the verdict.

    Played tiles have a gold rim and a plus sign. Sets that a violation names have a dashed frame.

    >>> from rummikub_core import render
    >>> "Legal: 1 tile played" in render.turn_svg("r4-6", "r4-7", "r7 b1", melded=True)
    True
    """
    scene, _ = judged_scene(before, after, rack, melded, rules)
    return write_svg(scene, require_type(caption, str, "caption"))


def turn_text(
    before: TableLike,
    after: TableLike,
    rack: TilesLike,
    *,
    melded: bool,
    rules: Ruleset | None = None,
    color: bool = False,
) -> str:
    """Judge a turn as :func:`~rummikub_core.check_turn` does, and write it with the verdict.

    Played tiles start with ``+``. Sets that a violation names are followed by ``<-``.

    >>> from rummikub_core import render
    >>> print(render.turn_text("r4-6", "r4-7", "r7 b1", melded=True))
    Before  r4 r5 r6
    Rack    +r7 b1
    After   r4 r5 r6 +r7
    Legal: 1 tile played
    """
    scene, _ = judged_scene(before, after, rack, melded, rules)
    return write_text(scene, require_type(color, bool, "color"))
