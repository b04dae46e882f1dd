"""Put into words why a tracing fails a check."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from ..._base.wording import counted, listed
from ..._rules.violations import Violation, ViolationCode
from ..._table.faults import name_row
from ..._tiles.codes import code_in
from ..._tiles.counts import any_of, codes_in, has_bit
from ..._tiles.tile import JOKER, TILES, Tile
from ..draft import Explanation
from .rules import NEW, NOT_NEW, Role, can_supply, has_left, has_room_for, newness, replaces_from_rack
from .search import JokerTurn, OldJoker, TracedRow, old_jokers


class FailedTracing(NamedTuple):
    """A tracing that passes the checks before some check, which no tracing passes."""

    tracing: list[TracedRow]
    turn: JokerTurn
    old_indexes: list[int]
    """Where each set with a joker lies on the table before."""
    row_indexes: list[int]
    """Where each row with a joker lies among the rows after."""

    def name_rows(self, rows: list[int]) -> str:
        """Name rows of the tracing inside a sentence."""
        return listed([name_row(self.tracing[row].coloring.set._marks, self.row_indexes[row]).lower() for row in rows])

    def rows_of_retrieved(self) -> list[int]:
        """List the rows of the tracing that hold a retrieved joker."""
        return [row for row, each in enumerate(self.tracing) if Role.RETRIEVED in each.jokers.roles]

    def retrieved(self) -> list[OldJoker]:
        """List the jokers before that the tracing retrieves."""
        staying = sum([row.jokers.staying for row in self.tracing])
        return [joker for index, joker in enumerate(old_jokers(self.turn.before)) if not has_bit(staying, index)]

    def is_in_own_set(self, joker: OldJoker, row: int) -> bool:
        """Say whether a row that has a joker holds all the numbered tiles of this joker's set before."""
        return has_room_for(joker.colorings[0].set._numbered, self.turn.after.open[row][0].set._numbered)

    def violation(
        self,
        code: ViolationCode,
        text: str,
        rows: list[int],
        owners: list[int],
        tiles: Sequence[Tile] = (JOKER,),
        **facts: Any,
    ) -> Violation:
        """Make a violation from indexes that count only sets with jokers."""
        return Violation(
            code=code,
            message=text,
            rows=[self.row_indexes[row] for row in rows],
            sets_before=[self.old_indexes[owner] for owner in owners],
            tiles=tiles,
            **facts,
        )


def plainly_not_replaced(failure: FailedTracing) -> Explanation | None:
    """Spot the usual mistake with no search: no joker after has an old joker's face, and nothing replaces it."""
    turn = failure.turn
    faces_by_row = [any_of([face for each in row for face in each.joker_faces]) for row in turn.after.open]
    faces_after, jokers = any_of(faces_by_row), old_jokers(turn.before)
    if hopeless := _irreplaceable(turn, [joker for joker in jokers if not joker.faces() & faces_after]):
        faces_before = any_of([joker.faces() for joker in jokers])
        if rows := [row for row, faces in enumerate(faces_by_row) if not faces & faces_before]:
            return partial(_needs_replacing, failure, hopeless, rows)
    return None


def _not_replaced(failure: FailedTracing) -> Violation:
    retrieved = failure.retrieved()
    return _needs_replacing(failure, _irreplaceable(failure.turn, retrieved) or retrieved, failure.rows_of_retrieved())


def _irreplaceable(turn: JokerTurn, jokers: list[OldJoker]) -> list[OldJoker]:
    return [joker for joker in jokers if not can_supply([joker.demand(turn.rules)], turn.replacements)]


def _needs_replacing(failure: FailedTracing, jokers: list[OldJoker], rows: list[int]) -> Violation:
    rules = failure.turn.rules
    where = "from the rack" if replaces_from_rack(rules) else "on the table"
    clauses, choices, previous = [], [], ""
    for joker in jokers:
        faces, (_, needed), home = joker.faces(), joker.demand(rules), joker.colorings[0].set
        tiles = [TILES[code] for code in codes_in(faces)]
        choices += [tiles] if needed == 1 else [[tile] for tile in tiles]
        choice = listed(tiles, "or" if needed == 1 else "and")
        clause = f"{'the' if len(home._jokers) == 1 else 'a'} joker in ({home}) needs {choice} {where}"
        clauses.append("so does another" if clause == previous else clause)
        previous = clause
    in_own_sets = all(any(failure.is_in_own_set(joker, row) for row in rows) for joker in jokers)
    text = f"A joker was {'moved within its set' if in_own_sets else 'taken'} without being replaced: "
    text += ", and ".join(clauses)
    missing = [TILES[code] for code in codes_in(any_of([joker.faces() for joker in jokers]))]
    if len(missing) == len(choices) == sum(map(len, choices)):  # each is needed, once
        choices = []
    owners = sorted({joker.owner for joker in jokers})
    return failure.violation(ViolationCode.JOKER_NOT_REPLACED, text, rows, owners, missing=missing, choices=choices)


def _set_locked(failure: FailedTracing) -> Violation:
    tracing, olds = failure.tracing, failure.turn.before.open
    jokers = old_jokers(failure.turn.before)
    homes = sorted(
        {(jokers[role].owner, row) for row, each in enumerate(tracing) for role in each.jokers.roles if role >= 0}
    )
    broken = [
        (owner, row)
        for owner, row in homes
        if not any(has_room_for(old.faces, tracing[row].coloring.faces) for old in olds[owner])
    ]
    # Otherwise each set is whole, but shares a row with another or has its jokers in two rows.
    shared = [
        home for home in homes if any(other != home and (other[0] == home[0] or other[1] == home[1]) for other in homes)
    ]
    culprits = broken or shared or homes
    owners, rows = sorted({owner for owner, _ in culprits}), sorted({row for _, row in culprits})
    sets = listed([f"({olds[owner][0].set})" for owner in owners])
    text = f"A set that holds a joker may only grow until the joker is retrieved: keep {sets} whole"
    return failure.violation(ViolationCode.JOKER_SET_LOCKED, text, rows, owners)


def _not_in_new_set(failure: FailedTracing) -> Violation:
    turn, jokers = failure.turn, old_jokers(failure.turn.before)
    judged = [
        (row, TILES[code_in(mark)], newness(coloring, face, turn.before, turn.after))
        for row, (coloring, traced) in enumerate(failure.tracing)
        for mark, face, role in zip(coloring.set._jokers, coloring.joker_faces, traced.roles, strict=True)
        if role == Role.RETRIEVED or (role >= 0 and has_left(jokers[role].colorings[0], coloring))
    ]
    culprits = [each for each in judged if each[2] == NOT_NEW] or [each for each in judged if each[2] != NEW]
    rows = sorted({row for row, _, _ in culprits})
    # A set that is itself the one that the joker came from needs other words: to the player, nothing left it.
    own = {row: joker for joker in failure.retrieved() for row in rows if failure.is_in_own_set(joker, row)}
    sentences = [_moved_within_its_set(failure, own[row], row) for row in sorted(own)]
    if others := [row for row in rows if row not in own]:
        sentences.append(
            "A joker that leaves its set must go into a new set, but in "
            f"{failure.name_rows(others)} it was only added to a set that was already there"
        )
    tiles = sorted({tile for _, tile, _ in culprits})
    return failure.violation(ViolationCode.JOKER_NOT_IN_NEW_SET, ". ".join(sentences), rows, [], tiles)


def _moved_within_its_set(failure: FailedTracing, joker: OldJoker, row: int) -> str:
    home, new = joker.colorings[0].set, failure.tracing[row].coloring.set
    tiles = [TILES[code] for code in codes_in(joker.faces() & new._numbered & ~home._numbered)]
    return (
        f"{'The' if len(home._jokers) == 1 else 'A'} joker in ({home}) "
        f"{f'was replaced by {listed(tiles)}' if tiles else 'gave up its place'}, so it must go into a new set, "
        f"but it was only moved within {failure.name_rows([row])}"
    )


def _needs_rack_tiles(failure: FailedTracing) -> Violation:
    rules, rows = failure.turn.rules, failure.rows_of_retrieved()
    short = [row for row in rows if not can_supply([failure.tracing[row].demand(rules)], failure.turn.played)]
    besides = ", besides the one that replaced it" if replaces_from_rack(rules) else ""
    text = (
        f"A retrieved joker must be laid with {counted(rules.joker_rack_tiles, 'tile')} from the rack{besides}: "
        f"there are too few in {failure.name_rows(short or rows)}"
    )
    return failure.violation(ViolationCode.JOKER_NEEDS_RACK_TILES, text, short or rows, [])


EXPLANATIONS = _not_replaced, _set_locked, _not_in_new_set, _needs_rack_tiles
"""For each of the four checks, in order."""
