"""A verdict in a save. It does not hold the turn that it judged, so it is checked only against itself."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._counts import MAX_TILES, includes
from .._errors import SaveError
from .._notation import Reader
from .._sealed import build
from .._table import table_of
from .._tiles import MAX_HIGHEST
from .._validation.verdict import Verdict
from .._violations import FAULTS, Violation, ViolationCode
from .limits import MAX_VALUES
from .node import Node, is_unicode
from .tally import Tally
from .tiles import LARGEST_BOX, read_rack, read_set, read_table, read_tiles, write_table, write_tiles

VERDICT_FIELDS = ("legal", "violations", "table", "played", "sets", "points_laid", "points_short")


def write_verdict(verdict: Verdict) -> dict[str, Any]:
    """Write a verdict."""
    return {
        "legal": verdict.legal,
        "violations": [_write_violation(each, index) for index, each in enumerate(verdict.violations)],
        "table": None if verdict.table is None else write_table(verdict.table),
        "played": str(verdict.played),
        "sets": [None if each is None else str(each) for each in verdict.sets],
        "points_laid": verdict.points_laid,
        "points_short": verdict.points_short,
    }


def _write_violation(violation: Violation, index: int) -> dict[str, Any]:
    if not (is_unicode(violation.code) and is_unicode(violation.message)):
        raise SaveError(f"$.violations[{index}]: text with a lone surrogate cannot be saved")
    return {
        "code": violation.code,
        "message": violation.message,
        "rows": violation.rows,
        "sets_before": violation.sets_before,
        "tiles": write_tiles(violation.tiles),
        "missing": write_tiles(violation.missing),
        "cause": violation.cause,
        "points_laid": violation.points_laid,
        "points_needed": violation.points_needed,
    }


def read_verdict(fields: Mapping[str, Node]) -> Verdict:
    """Read a verdict that agrees with itself."""
    reader, tally, played = Reader("the sets"), Tally(), read_rack(fields["played"])
    sets = [item.optional(lambda node: read_set(node, reader, LARGEST_BOX)) for item in fields["sets"].items(MAX_TILES)]
    verdict = build(
        Verdict,
        tuple([_read_violation(item, tally) for item in fields["violations"].items(MAX_VALUES)]),
        fields["table"].optional(read_table),
        played,
        tuple(sets),
        fields["points_laid"].optional(lambda node: node.number(0, MAX_HIGHEST * len(played))),
        fields["points_short"].number(),
    )
    _check(verdict, fields)
    return verdict


def _indexes(node: Node) -> list[int]:
    return [item.number() for item in node.items(MAX_TILES)]


_FACTS: dict[str, Any] = {
    "rows": _indexes,
    "sets_before": _indexes,
    "tiles": read_tiles,
    "missing": read_tiles,
    "cause": lambda node: node.optional(lambda cause: cause.choice(FAULTS, "cause")),
    "points_laid": lambda node: node.optional(Node.number),
    "points_needed": lambda node: node.optional(Node.number),
}


def _read_violation(node: Node, tally: Tally) -> Violation:
    fields = node.fields(["code", "message"], _FACTS)
    code, message = fields.pop("code").text(), fields.pop("message").text()
    facts = {name: _FACTS[name](field) for name, field in fields.items()}
    violation = node.call(Violation, code=code, message=message, **facts)
    tally.add(node, violation)
    return violation


def _check(verdict: Verdict, fields: Mapping[str, Node]) -> None:
    fields["legal"].require(
        fields["legal"].of_type(bool) == verdict.legal, "a verdict is legal exactly when it has no violations"
    )
    fields["table"].require((verdict.table is not None) == verdict.legal, "a legal verdict has a table, and no other")
    fields["points_short"].require(
        verdict.points_laid is not None or not verdict.points_short, "a player who had melded is short of no points"
    )
    laid = table_of(tuple([each for each in verdict.sets if each is not None]))
    plays_its_sets = bool(verdict.played) and includes(laid._counts, verdict.played._counts)
    if verdict.legal:
        fields["table"].require(verdict.table == laid, "the table is not made of the verdict's sets")
        fields["played"].require(plays_its_sets, "a legal turn plays at least one tile, and all are on its table")
        fields["points_short"].require(not verdict.points_short, "a legal turn is short of no points")
    elif verdict.points_short or not plays_its_sets:
        # Otherwise the turn may have reached the house rules, whose violations can say anything.
        for violation, node in zip(verdict.violations, fields["violations"].items(MAX_VALUES), strict=True):
            node.require(_fits(violation, verdict), "the violation does not fit the rest of the verdict")


def _fits(violation: Violation, verdict: Verdict) -> bool:
    if any(row >= len(verdict.sets) for row in violation.rows):
        return False
    match violation.code:
        case ViolationCode.INVALID_SET:
            return violation.cause is not None and [verdict.sets[row] for row in violation.rows] == [None]
        case ViolationCode.NOTHING_PLAYED:
            return not verdict.played
        case ViolationCode.INITIAL_MELD_TOO_LOW:
            laid = verdict.points_laid
            needed = None if laid is None else laid + verdict.points_short
            return (violation.points_laid, violation.points_needed) == (laid, needed)
    return isinstance(violation.code, ViolationCode)
