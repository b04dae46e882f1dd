"""House rules, which the search cannot see into: it can only show them tables, and hear yes or no."""

from __future__ import annotations

import enum
from collections.abc import Iterator
from typing import Any

from .._counts import codes_in, jokers_in, mask_of
from .._rack import rack_of
from .._sealed import build
from .._sets.candidates import groups_of, runs_of
from .._sets.readings import MIN_SET_SIZE, Reading
from .._sets.sets import Set, set_of
from .._table import Table
from .._tiles import number_of
from .._validation.house_rules import Turn, violations_of
from .grid import Grid
from .kernel import Budget
from .position import Position
from .tidy import tidied
from .weights import Weights

_NODES_FOR_A_QUESTION = 10


class Answer(enum.Enum):
    """What the house rules say of a table."""

    YES = enum.auto()
    NOT_THIS_TABLE = enum.auto()
    NOT_THIS_PLAY = enum.auto()


class _WatchedTurn(Turn):
    """A turn that notes whether `after` was read. A rule that does not read it refuses every table of the play."""

    __slots__ = ("_looks",)
    _looks: list[bool]

    def __getattribute__(self, name: str) -> Any:
        if name == "after":
            self._looks.append(True)
        return super().__getattribute__(name)


class Umpire:
    """Finds a table that the house rules accept, for a play that the built-in rules do."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self._position, self._budget = position, budget

    def accepts(self, table: Table) -> bool:
        """Say whether every house rule accepts this table."""
        return self._hear(table) is Answer.YES

    def quick_answer(self, table: Table) -> tuple[Answer, Table]:
        """Try the table, and if need be its tidy form. Return the last answer, and the table that got it."""
        answer = self._hear(table)
        if answer is Answer.NOT_THIS_TABLE:
            table = tidied(self._position, table, self._budget)
            answer = self._hear(table)
        return answer, table

    def full_answer(self, played: int) -> Table | None:
        """Try every table that lays these tiles."""
        position = self._position
        untouched = position.table._sets if position.table_is_closed else ()
        for sets in self._partitions(played + (0 if position.table_is_closed else position.table._counts)):
            self._budget.spend(_NODES_FOR_A_QUESTION)
            table = position.accept((*untouched, *sets))
            if table and (answer := self._hear(table)) is not Answer.NOT_THIS_TABLE:
                return table if answer is Answer.YES else None
        return None

    def _hear(self, table: Table) -> Answer:
        before, rack, melded, rules, _ = self._position
        answer = Answer.YES
        for rule in rules.house_rules:
            looks: list[bool] = []
            turn = build(
                _WatchedTurn, before, table, rack_of(rack), rack_of(self._position.played(table)), melded, rules
            )
            object.__setattr__(turn, "_looks", looks)
            if violations_of(rule, turn):
                if not looks:
                    return Answer.NOT_THIS_PLAY
                answer = Answer.NOT_THIS_TABLE
        return answer

    def _partitions(self, counts: int) -> Iterator[tuple[Set, ...]]:
        """Yield every way to make sets of exactly these tiles, going only where the kernel says that one may lie."""
        box = self._position.box
        grid = Grid(box, Weights(box, 0).by_number, self._budget, self._position.table)
        waiting: list[tuple[int, tuple[Set, ...]]] = [(counts, ())]
        while waiting:
            left, sets = waiting.pop()
            if not left:
                yield sets
            elif (present := mask_of(left)) and grid.can_lay(left, jokers_in(left)):
                for reading in self._sets_with_lowest(present, jokers_in(left)):
                    self._budget.spend()
                    waiting.append((left - set_of(reading)._counts, (*sets, set_of(reading))))

    def _sets_with_lowest(self, present: int, jokers: int) -> Iterator[Reading]:
        box, lowest = self._position.box, codes_in(present)[0]
        floor = lowest - number_of(lowest)
        readings = [groups_of(number_of(lowest), present, jokers, box)]
        for start in range(max(floor + 1, lowest - jokers), lowest + 1):
            stops = range(max(start + MIN_SET_SIZE, lowest + 1), floor + box.highest + 2)
            readings += [runs_of(range(start, stop), present, jokers) for stop in stops]
        return (reading for each in readings for reading in each if reading.numbered[0] == lowest)
