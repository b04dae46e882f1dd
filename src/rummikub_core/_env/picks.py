"""A play that is put together one tile at a time, without ever reaching a dead end."""

from __future__ import annotations

import warnings
from contextlib import suppress
from itertools import islice

from .._base.errors import SearchLimitError
from .._game.moves import Play
from .._game.views import View
from .._rules.ruleset import house_rules_with
from .._solver.api import play_with_any, plays, solve, tidy_table
from .._table.rack import NO_TILES, Rack, rack_of
from .._table.solution import DEFAULT_MAX_NODES, Solution
from .._table.table import Table
from .._tiles.codes import Code
from .._tiles.counts import NOTHING, ONE, Counts, count_of, includes, items_of
from .._tiles.tile import TILES, Tile

_MOST_PLAYS = 1_000
_NODES_FOR_TIDYING = 5_000  # with a hint's allowance, one commit in fifty would take a third of the time in xp
_UNPROVED = "The solver gave up a search, so the action mask may leave out a legal play. What it allows is legal"


class Picks:
    """The tiles picked so far in one turn, and what may follow.

    A tile is offered only once a legal play that includes it is in hand. So an answer that the solver cannot prove may
    hide a play, but never leads to an illegal one.
    """

    def __init__(self, view: View) -> None:
        self.view, self.tiles = view, NO_TILES
        self._melded, self._rules = view.melded[view.seat], view.turn_rules
        self._witnesses: dict[Counts, Table] = {}
        """Legal plays that include the picks: the tiles that each lays, and its table."""
        self._possible = view.rack._counts
        """Counts that every legal play with the picks lies within. More picks can only narrow them."""

    def add(self, tile: Tile) -> None:
        """Pick one of :meth:`next_codes`."""
        picked = self.tiles._counts + ONE[tile._code]
        self.tiles = rack_of(picked)
        self._witnesses = {played: table for played, table in self._witnesses.items() if includes(played, picked)}

    def next_codes(self) -> set[Code]:
        """Give the tiles that some legal play lays on top of the picks."""
        if not self._witnesses:
            # Most turns have no play, and this is the quickest way to know. It finds one if the rules force one.
            most = self.view.solve(tidy=False)
            if most.optimal and not most:
                return set()
            self._keep(most)
        while True:
            vouched = self._vouched()
            doubtful = self._spare(self._possible) - vouched
            if not doubtful:
                return vouched
            if not self._ask_quickly(doubtful) and not self._ask_about_all(doubtful):
                self._ask_about_each(doubtful)

    def can_draw(self) -> bool:
        """Say whether the turn may still be a draw or a pass."""
        return not self.tiles and not self.view.must_play

    def can_commit(self) -> bool:
        """Say whether the picks are a legal play as they stand."""
        if self.tiles and self.tiles._counts not in self._witnesses:
            smallest = self._smallest()
            self._keep(smallest)
            if not smallest.optimal and smallest.played != self.tiles:
                self._look_for(self.tiles, exactly=True)
        return self.tiles._counts in self._witnesses

    def move(self) -> Play:
        """Lay exactly the picks, leaving alone the sets that need not change. :meth:`can_commit` must hold."""
        view, after = self.view, self._witnesses[self.tiles._counts]
        return Play(tidy_table(view.table, after, view.rack._counts, self._melded, self._rules, _NODES_FOR_TIDYING))

    def _ask_quickly(self, doubtful: set[Code]) -> bool:
        """Look for a play with some of these tiles, unless a house rule has a say. Say whether that settled any.

        Mostly there is none, and `solve` would go on to build the best play without them.
        """
        if house_rules_with(self._rules, "check"):
            return False
        table, picked = self.view.table, self.tiles._counts
        try:
            found = play_with_any(table, picked, self._possible, doubtful, self._melded, self._rules, DEFAULT_MAX_NODES)
        except SearchLimitError:
            return False
        if found is None:
            self._rule_out(doubtful)
        else:
            self._witnesses[found._counts - table._counts] = found
        return True

    def _ask_about_all(self, doubtful: set[Code]) -> bool:
        """Look for a play with as many of these tiles as can be. Say whether that settled any of them."""
        heavy = len(self.view.rack)  # outweighs all the other tiles, which break ties in favour of a larger witness
        best = self.view.solve(
            objective=lambda tile: heavy if tile._code in doubtful else 1, must_play=self.tiles, tidy=False
        )
        self._keep(best)
        if doubtful & self._vouched():
            return True
        if best.optimal:
            self._rule_out(doubtful)
        return best.optimal

    def _ask_about_each(self, doubtful: set[Code]) -> None:
        for code in sorted(doubtful):
            if code not in self._vouched() and not self._look_for(self.tiles + TILES[code], exactly=False):
                self._rule_out({code})

    def _look_for(self, tiles: Rack, *, exactly: bool) -> bool:
        """Find a play of these tiles the slow way. Unlike `solve`, `plays` shows house rules every table."""
        view = self.view
        found = plays(view.table, view.rack, melded=self._melded, rules=self._rules, must_play=tiles, tidy=False)
        with suppress(SearchLimitError):
            for play in islice(found, _MOST_PLAYS):
                if not exactly or play.played == tiles:
                    self._keep(play)
                    return True
            if next(found, None) is None:
                return False
        warnings.warn(_UNPROVED, RuntimeWarning, stacklevel=1)
        return False

    def _smallest(self) -> Solution:
        """Find the picks as a play if they are one."""
        view, picked = self.view, self.tiles
        if house_rules_with(self._rules, "check"):  # they see the whole rack
            return view.solve(objective=lambda tile: -1, must_play=picked, tidy=False)
        return solve(view.table, picked, melded=self._melded, rules=self._rules, must_play=picked, tidy=False)

    def _keep(self, play: Solution) -> None:
        if play:
            self._witnesses[play.played._counts] = play.table

    def _rule_out(self, codes: set[Code]) -> None:
        spare = self._possible - self.tiles._counts
        self._possible -= sum([ONE[code] * count_of(spare, code) for code in codes], NOTHING)

    def _vouched(self) -> set[Code]:
        return {code for played in self._witnesses for code in self._spare(played)}

    def _spare(self, counts: Counts) -> set[Code]:
        """Give the codes of which `counts`, which include the picks, has more copies."""
        return {code for code, _ in items_of(counts - self.tiles._counts)}
