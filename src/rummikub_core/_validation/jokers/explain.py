"""Put into words why a tracing fails a check."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..._rules import JokerRelease, Ruleset
from ..._sets.faults import name_row
from ..._tiles import JOKER, TEXTS, TILES
from ..._violations import Violation, ViolationCode, counted, listed
from .newness import NEW, NOT_NEW, Side, newness
from .supply import can_supply
from .tracing import OldJoker, Role, Stock, Use, has_left, old_jokers, rack_tile_demand


class Failure(NamedTuple):
    """A tracing that passes the checks before some check, which no tracing passes."""

    tracing: list[Use]
    before: Side
    after: Side
    old_indexes: list[int]
    """Where each set with a joker lies on the table before."""
    row_indexes: list[int]
    """Where each row with a joker lies among the rows after."""
    stock: Stock
    rules: Ruleset

    def name_rows(self, rows: list[int]) -> str:
        """Name rows of the tracing inside a sentence."""
        return listed([name_row(self.tracing[row].shape.set._marks, self.row_indexes[row]).lower() for row in rows])

    def name_sets(self, owners: list[int]) -> str:
        """Name sets before."""
        return listed([f"({self.before.domains[owner][0].set})" for owner in owners])

    def violation(
        self, code: ViolationCode, text: str, rows: list[int], owners: list[int], missing: Iterable[int] = ()
    ) -> Violation:
        """Make a violation from indexes that count only sets with jokers."""
        return Violation(
            code=code,
            message=text,
            rows=[self.row_indexes[row] for row in rows],
            sets_before=[self.old_indexes[owner] for owner in owners],
            tiles=[JOKER],
            missing=[TILES[code] for code in sorted(missing)],
        )


def plainly_not_replaced(failure: Failure) -> Violation | None:
    """Spot the usual mistake with no search: no joker after has an old joker's face, and nothing replaces it."""
    faces_by_row = [{face for shape in domain for face in shape.joker_faces} for domain in failure.after.domains]
    faces_after, faces_before = set().union(*faces_by_row), set()
    moved = []
    for joker in old_jokers(failure.before):
        faces = joker.faces()
        faces_before |= faces
        if faces.isdisjoint(faces_after):
            moved.append(joker)
    if hopeless := _irreplaceable(failure, moved):
        rows = [row for row, faces in enumerate(faces_by_row) if faces.isdisjoint(faces_before)]
        return _not_replaced(failure, hopeless, rows) if rows else None
    return None


def not_replaced(failure: Failure) -> Violation:
    """Explain check 1."""
    staying = sum(use.staying for use in failure.tracing)
    retrieved = [joker for index, joker in enumerate(old_jokers(failure.before)) if not staying >> index & 1]
    return _not_replaced(failure, _irreplaceable(failure, retrieved) or retrieved, _rows_of_retrieved(failure))


def _irreplaceable(failure: Failure, jokers: list[OldJoker]) -> list[OldJoker]:
    stock = failure.stock.replacements(failure.rules)
    return [joker for joker in jokers if not can_supply([joker.demand(failure.rules)], stock)]


def _not_replaced(failure: Failure, jokers: list[OldJoker], rows: list[int]) -> Violation:
    where = "from the rack" if failure.rules.joker_release is JokerRelease.RACK else "on the table"
    clauses, missing, previous = [], set(), ""
    for joker in jokers:
        faces, (_, needed) = sorted(joker.faces()), joker.demand(failure.rules)
        missing.update(faces)
        choice = listed([TEXTS[code] for code in faces], "or" if needed == 1 else "and")
        article = "the" if len(joker.domain[0].joker_faces) == 1 else "a"
        clause = f"{article} joker in ({joker.domain[0].set}) needs {choice} {where}"
        clauses.append("so does another" if clause == previous else clause)
        previous = clause
    text = f"A joker was taken without being replaced: {', and '.join(clauses)}"
    return failure.violation(ViolationCode.JOKER_NOT_REPLACED, text, rows, sorted({j.owner for j in jokers}), missing)


def set_locked(failure: Failure) -> Violation:
    """Explain check 2."""
    jokers = old_jokers(failure.before)
    homes = sorted(
        {(jokers[role].owner, row) for row, use in enumerate(failure.tracing) for role in use.roles if role >= 0}
    )
    broken = [
        (owner, row)
        for owner, row in homes
        if all(old.faces & ~failure.tracing[row].shape.faces for old in failure.before.domains[owner])
    ]
    # Otherwise each set is whole, but shares a row with another or has its jokers in two rows.
    shared = [
        home for home in homes if any(other != home and (other[0] == home[0] or other[1] == home[1]) for other in homes)
    ]
    culprits = broken or shared or homes
    owners, rows = sorted({owner for owner, _ in culprits}), sorted({row for _, row in culprits})
    text = (
        f"A set that holds a joker may only grow until the joker is retrieved: keep {failure.name_sets(owners)} whole"
    )
    return failure.violation(ViolationCode.JOKER_SET_LOCKED, text, rows, owners)


def not_in_new_set(failure: Failure) -> Violation:
    """Explain check 3."""
    jokers = old_jokers(failure.before)
    judged = [
        (row, newness(use.shape.without(face), failure.before, failure.after))
        for row, use in enumerate(failure.tracing)
        for face, role in zip(use.shape.joker_faces, use.roles, strict=True)
        if role == Role.RETRIEVED or (role >= 0 and has_left(jokers[role].domain[0], use.shape))
    ]
    rows = sorted({row for row, new in judged if new == NOT_NEW} or {row for row, new in judged if new != NEW})
    text = (
        "A joker that leaves its set must go into a new set, but in "
        f"{failure.name_rows(rows)} it was only added to a set that was already there"
    )
    return failure.violation(ViolationCode.JOKER_NOT_IN_NEW_SET, text, rows, [])


def needs_rack_tiles(failure: Failure) -> Violation:
    """Explain check 4."""
    rules = failure.rules
    rows = _rows_of_retrieved(failure)
    short = [
        row for row in rows if not can_supply([rack_tile_demand(failure.tracing[row], rules)], failure.stock.played)
    ]
    besides = ", besides the one that replaced it" if rules.joker_release is JokerRelease.RACK else ""
    text = (
        f"A retrieved joker must be laid with {counted(rules.joker_rack_tiles, 'tile')} from the rack{besides}: "
        f"there are too few in {failure.name_rows(short or rows)}"
    )
    return failure.violation(ViolationCode.JOKER_NEEDS_RACK_TILES, text, short or rows, [])


def _rows_of_retrieved(failure: Failure) -> list[int]:
    return [row for row, use in enumerate(failure.tracing) if Role.RETRIEVED in use.roles]
