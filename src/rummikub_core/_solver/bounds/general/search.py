# cython: infer_types=True, cdivision=True, wraparound=False
"""The search of the general walk: depth first, from tile to tile, with memoization at the start of each number.

Each method looks for a way to lay the rest of the grid that costs at most an *allowance*, and gives its first step or
None. A method changes the grid as it goes, and puts it back before it returns. At each number the walk

1. decides which of the kept sets that start there are broken,
2. moves the sets that have a mirror,
3. shares out each colour's copies among extra sets, kept groups, runs, new groups and the rack. A joker may carry an
   open run over a tile: a plain one to the next number, a double to the one after, and a colour change into another
   colour.

Every mirror is laid. Costs are Python's own integers, so that no weight can overflow.
"""

from __future__ import annotations

from ...._rules.box import Box
from ...._table.readings import GROUP, MIN_SET_SIZE
from ...._table.sets import Set
from ...._tiles.codes import COLOR_CHANGE_CODE, DOUBLE_CODE, JOKER_CODE, JOKER_CODES
from ...._tiles.counts import Counts, bit_at, count_of
from ...budget import Budget, OutOfNodesError
from ...question import Weights
from ..protocol import Layout, Supply
from .extra_sets import ExtraMove, Moves, moves_of_loose_tiles, moves_with_kept_sets
from .grid import Block, Grid
from .layout import Replay, Step
from .mirrors import NOWHERE, MirrorMove, continuations, facing_a_kept_set, openings
from .state import (
    A_BREAK,
    A_CHANGE,
    A_DOUBLE,
    A_MIRROR,
    A_PLAIN,
    ANY,
    ANY_JOKER,
    AT_A_CHANGE,
    BALANCED,
    BESIDE,
    BEYOND,
    BREAK,
    BREAKS,
    CARRY,
    CHANGES,
    COUNT,
    DOUBLES,
    DUE,
    EVEN,
    EXTRA,
    FACING,
    FULL,
    GONE,
    JOIN,
    LONGS,
    MIRROR,
    MIRROR_STARTS,
    MIRRORS,
    ONES,
    OPTIONAL,
    OVERDRAWN,
    PLAIN,
    PRICES,
    STARTS,
    TAKEN,
    TILES,
    TWO_CHANGES,
    TWOS,
    UNBALANCED,
    UNEVEN,
)

# Many questions are answered within a few states, and the memo and `_has_hope` would only slow those down.
_FEW_STATES = 14
_FEW_EASY_STATES = 150  # for a question with no weight at stake, no set to break and no extra set
_NO_MOVE = -1
_PLENTY = 15  # more long runs than one tile and all the jokers can make use of
_MOST_BYTES = 16_000_000
_BYTES_FOR_AN_ENTRY = 200


class Outcome:
    """What came of searching from one grid with some resources and an allowance. Those of a grid form a chain."""

    __slots__ = ("allowance", "other", "resources", "way")

    resources: int
    allowance: int
    way: Step | None
    other: Outcome | None


class GeneralWalk:
    """A `Walk` for the supplies of one position."""

    def __init__(self, box: Box, table: tuple[Set, ...], stock: Counts, weights: Weights, budget: Budget) -> None:
        """`table` has every set that a supply may keep, and `stock` every tile that it may have."""
        self._grid, self._weights, self._budget = Grid(box, table, stock), weights, budget
        self._colors, self._width, self._above = self._grid.colors, self._grid.width, self._grid.above
        self._highest = self._grid.highest
        self._extra_moves: Moves | None = None
        if box.extra_sets or box.one_after_highest:
            self._extra_moves = moves_with_kept_sets(box, table) if table else moves_of_loose_tiles(box)
        if self._grid.has_mirrors:
            self._continuations, self._openings = continuations(box.colors), openings(box.colors, bool(table))
        self._memo: dict[bytes, Outcome] = {}
        self._bytes = 0
        self._grouped, self._groups = bytearray(self._highest + 1), bytearray(self._highest + 1)
        """For each number, the tiles that are in new groups so far, and the most of those of any one colour."""

    def cost(self, supply: Supply, lowest: int, limit: int) -> int:
        """Lower the allowance until there is no way within it."""
        grid, resources = self._grid.filled(supply), supply.breaks * A_BREAK
        if supply.jokers:
            for code in JOKER_CODES:
                resources += PRICES[code] * count_of(supply.jokers, code)
        self._supply, self._way, self._doubles, self._states = supply, None, _count(resources, DOUBLES), 0
        self._ideals: list[tuple[bytearray, Outcome] | None] = [None] * (self._highest + 1)
        self._extra_sets_to_come = bytearray(self._highest + 1)
        """For each number, whether the walk is there and may yet lay an extra set, which `_has_hope` cannot foresee."""
        at_stake = self._weights.at_stake(supply.most - supply.fewest)
        is_easy = not at_stake and not supply.breaks and self._extra_moves is None
        self._few_states, highest = _FEW_EASY_STATES if is_easy else _FEW_STATES, min(limit - 1, at_stake)
        lowest = allowance = min(lowest, highest)
        try:
            while lowest <= allowance <= highest:
                way = self._number(grid, 0, resources, allowance)
                if way is None:
                    lowest = allowance + 1
                else:
                    self._way, highest = way, way.cost - 1
                # A failure is dearer than a success, so aim high, but not so high that odd weights take for ever.
                allowance = highest if self._way is None else highest - (highest - lowest) // 8
        except OutOfNodesError:
            pass
        return limit if self._way is None else self._way.cost

    def layout(self) -> Layout:
        """Give the way that the last question found."""
        assert self._way is not None
        return Replay(self._grid, self._supply.kept).layout(self._way)

    # From one number to the next.

    def _number(self, grid: bytearray, number: int, resources: int, allowance: int) -> Step | None:
        if number > self._highest:
            return None if _count(resources, MIRRORS) else _last_step()
        self._states += 1
        if self._states < self._few_states or self._has_little_to_choose(grid, number, resources):
            return self._search(grid, number, resources, allowance)
        return self._remembered(self._outcomes(grid, number), grid, number, resources, allowance)

    def _has_little_to_choose(self, grid: bytearray, number: int, resources: int) -> bool:
        for color in range(self._colors):
            cell = number * self._above + color * self._width
            if grid[cell + DUE] or grid[cell + OPTIONAL]:
                return False
        return resources < A_BREAK or self._grid.first_blocks[number] is None

    def _search(self, grid: bytearray, number: int, resources: int, allowance: int) -> Step | None:
        self._budget.spend()
        return self._break_some(grid, number, self._grid.first_blocks[number], resources, allowance)

    def _outcomes(self, grid: bytearray, number: int) -> Outcome:
        """Give the first outcome of the grid from a number on. A new grid gets one that says nothing."""
        key = _frozen(grid, number * self._above, self._grid.key_end(number))
        self._budget.count(0, 4)
        first = self._memo.get(key)
        if first is None:
            self._bytes += len(key) + _BYTES_FOR_AN_ENTRY
            if self._bytes > _MOST_BYTES:
                self._memo, self._bytes = {}, 0
            first = self._memo[key] = Outcome.__new__(Outcome)
            first.resources, first.way, first.other = -1, None, None
        return first

    def _remembered(self, first: Outcome, grid: bytearray, number: int, resources: int, allowance: int) -> Step | None:
        """Search, unless a search with more has failed, or one with less has succeeded."""
        known: Outcome | None = first
        while known is not None:
            if known.way is None:
                if _covers(known.resources, resources) and known.allowance >= allowance:
                    return None
            elif _covers(resources, known.resources) and known.way.cost <= allowance:
                return known.way
            known = known.other
        way, known = self._search(grid, number, resources, allowance), first
        if first.resources >= 0:
            known = Outcome.__new__(Outcome)
            known.other, first.other = first.other, known
            self._bytes += _BYTES_FOR_AN_ENTRY // 2
        known.resources, known.allowance, known.way = resources, allowance, way
        return way

    def _has_hope(self, grid: bytearray, number: int, resources: int, allowance: int) -> bool:
        """Upper bound: say whether the rest could be laid if every colour had long runs open at the next number.

        This stops the walk from spending a joker or a break early that a later number cannot do without.
        """
        if self._states < self._few_states or number >= self._highest or self._extra_sets_to_come[number]:
            return True
        ideal = self._ideals[number]
        if ideal is None:
            best = grid.copy()
            for color in range(self._colors):
                cell = (number + 1) * self._above + color * self._width
                best[cell + ONES] = best[cell + TWOS] = best[cell + self._above + TWOS] = 0
                best[cell + LONGS] = _PLENTY
                best[cell + self._above + LONGS] += self._doubles
            ideal = self._ideals[number] = best, self._outcomes(best, number + 1)
        return self._remembered(ideal[1], ideal[0], number + 1, resources, allowance) is not None

    def _forget_ideals(self, number: int, last_changed: int) -> None:
        """Forget the ideal grids from a number on that a change up to a later number makes out of date."""
        for index in range(number, min(last_changed, self._highest)):
            self._ideals[index] = None

    # Step 1: kept sets.

    def _break_some(
        self, grid: bytearray, number: int, block: Block | None, resources: int, allowance: int
    ) -> Step | None:
        """Keep this block and the later ones of its number, and failing that, break each in turn."""
        if self._grid.has_mirrors:
            way = self._mirrors(grid, number, resources, allowance)
        else:
            way = self._colors_of(grid, number, resources, allowance)
        while way is None and block is not None and resources >= A_BREAK:
            if block.is_breakable and grid[block.byte] != GONE:
                self._loosen(grid, block, 1)
                way = self._break_some(grid, number, block.next, resources - A_BREAK, allowance)
                self._loosen(grid, block, -1)
                if way is not None:
                    return _step(BREAK, 0, 0, 0, block, way, 0)
            block = block.next
        return way

    def _loosen(self, grid: bytearray, block: Block, change: int) -> None:
        """Break a block, whose tiles are then due. With a `change` of -1, put it together again."""
        self._grid.count_in(grid, block, -change)
        for cell in block.cells:
            grid[cell + DUE] += change
        self._forget_ideals(block.number, block.last_number)

    def _copies(self, grid: bytearray, number: int, cell: int, resources: int) -> int:
        """Give the most copies of a tile that could still be had, as seen from a number whose blocks are decided."""
        copies = grid[cell + DUE] + grid[cell + OPTIONAL] - grid[cell + TAKEN]
        if resources >= A_BREAK and self._grid.last_block[cell] > number:
            copies += min(self._grid.in_blocks[cell], resources >> BREAKS)
        return copies

    def _room(self, grid: bytearray, number: int, cell: int, resources: int) -> int:
        """Give the most runs that could go on at a later cell without a joker."""
        return max(0, self._copies(grid, number, cell, resources)) + self._starts(grid, cell)

    def _starts(self, grid: bytearray, cell: int) -> int:
        return grid[cell + STARTS] + (2 * grid[cell + MIRROR_STARTS] if self._grid.has_mirrors else 0)

    def _at_hand(self, grid: bytearray, cell: int) -> int:
        """Count the copies that it costs nothing to lay. No joker stands for one of those, since the two could swap."""
        copies = grid[cell + DUE] - grid[cell + TAKEN]
        if grid[cell + OPTIONAL] and self._weights.of_code(self._grid.tile_at(cell)) >= 0:
            copies += grid[cell + OPTIONAL]
        return copies

    # Step 2: mirrors.

    def _mirrors(self, grid: bytearray, number: int, resources: int, allowance: int) -> Step | None:
        """Move one of the mirrored runs that have come this far. When none is left, lay a mirror or go on."""
        first = number * self._above
        for color in range(self._colors):
            cell = first + color * self._width
            if grid[cell + EVEN] or grid[cell + UNEVEN]:
                moves = self._continuations[cell - first + (EVEN if grid[cell + EVEN] else UNEVEN)]
                return self._first_move(grid, number, moves, resources, allowance)
        if not _count(resources, MIRRORS):
            return self._colors_of(grid, number, resources, allowance)
        way = (
            self._first_move(grid, number, self._openings[0], resources, allowance)
            or self._colors_of(grid, number, resources, allowance)
            or self._first_move(grid, number, self._openings[1], resources, allowance)
        )
        if way is None and self._grid.blocks:
            way = self._face_a_kept_set(grid, number, resources, allowance)
        return way

    def _first_move(
        self, grid: bytearray, number: int, moves: list[MirrorMove], resources: int, allowance: int
    ) -> Step | None:
        first = number * self._above
        self._budget.count(0, len(moves) // 2)
        for move in moves:
            rest = _pay(resources, move[0])
            if rest < 0:
                continue
            source, target = move[2], move[3]
            # A run with a mirror needs this number if it goes on, and an uneven one needs the next as well.
            if target != NOWHERE and first + target >= self._highest * self._above + (
                self._above if target % self._width == EVEN else 0
            ):
                continue
            way = None
            if self._promise(grid, first, move[1], 1):
                self._shift(grid, number, source, target, 1)
                way = self._mirrors(grid, number, rest, allowance)
                self._shift(grid, number, source, target, -1)
            self._promise(grid, first, move[1], -1)
            if way is not None:
                return _step(MIRROR, first, 0, 0, move, way, 0)
        return None

    def _promise(self, grid: bytearray, first: int, taken: tuple[int, ...], change: int) -> bool:
        """Mark some copies of one number as taken, or give them back. Say whether there are enough."""
        enough = True
        for offset in taken:
            cell = first + offset - TAKEN
            grid[cell + TAKEN] += change
            enough = enough and grid[cell + TAKEN] <= grid[cell + DUE] + grid[cell + OPTIONAL]
        return enough

    def _shift(self, grid: bytearray, number: int, source: int, target: int, change: int) -> None:
        first = number * self._above
        if source != NOWHERE:
            grid[first + source] -= change
        if target != NOWHERE:
            grid[first + target] += change
            self._forget_ideals(number, number + target // self._above)

    def _face_a_kept_set(self, grid: bytearray, number: int, resources: int, allowance: int) -> Step | None:
        """Count a mirror as laid where a kept set and another set could be its two sides. This errs towards yes."""
        first, block, groups = number * self._above, self._grid.first_blocks[number], 0
        while block is not None:
            if GONE < grid[block.byte] < BALANCED and block.old.kind is GROUP:
                way = self._fold(grid, number, block, resources - A_MIRROR, allowance) if block.old._jokers else None
                if way is not None:
                    return way
                groups += 1
            block = block.next
        flags, colors, has_double = grid[first + FACING], 0, _count(resources, DOUBLES) > 0
        may_face = groups > 1 or flags & TWO_CHANGES or (flags & AT_A_CHANGE and _count(resources, CHANGES))
        moves = []
        for color in range(self._colors):
            cell = first + color * self._width
            flags, has_tile = grid[cell + FACING], self._copies(grid, number, cell, 0) > 0
            runs = grid[cell + TWOS] + grid[cell + LONGS] + (grid[cell + ONES] if has_double else 0)
            may_face = may_face or (flags & BESIDE and runs > 0) or (flags & BEYOND and runs > 1)
            colors += has_tile
            if has_tile and has_double and (groups or flags & BESIDE or grid[cell + STARTS]):
                moves.append(facing_a_kept_set(color))
        if may_face or (groups and colors > 1):
            way = self._mirrors(grid, number, resources - A_MIRROR, allowance)
            if way is not None:
                return way
        return self._first_move(grid, number, moves, resources, allowance)

    def _fold(self, grid: bytearray, number: int, group: Block, resources: int, allowance: int) -> Step | None:
        """Put a mirror into a kept group, whose jokers can then face its own tiles."""
        status = grid[group.byte]
        places = FULL + self._colors - status
        grid[group.byte] = UNBALANCED if places % 2 else BALANCED
        way = self._mirrors(grid, number, resources, allowance)
        grid[group.byte] = status
        return None if way is None else _step(JOIN, 0, 0, 0, group, way, 0)

    # Step 3: the tiles of one number, colour by colour.

    def _colors_of(self, grid: bytearray, number: int, resources: int, allowance: int) -> Step | None:
        if self._extra_moves is not None:
            self._extra_sets_to_come[number] = self._starts_an_extra_set(self._extra_moves, number)
        if not self._has_hope(grid, number, resources, allowance):
            return None
        self._grouped[number] = self._groups[number] = 0
        return self._cell(grid, number, number * self._above, 0, self._grid.first_blocks[number], resources, allowance)

    def _starts_an_extra_set(self, moves: Moves, number: int) -> bool:
        for color in range(self._colors):  # noqa: SIM110  compiled, a loop is much quicker
            if moves[number * self._colors + color]:
                return True
        return False

    def _cell(
        self, grid: bytearray, number: int, cell: int, move: int, group: Block | None, resources: int, allowance: int
    ) -> Step | None:
        """Go on from a cell, which may still start an extra set by this `move` and join this `group`, or later ones."""
        end = (number + 1) * self._above
        while cell < end and self._is_idle(grid, cell, resources):
            cell, move, group = cell + self._width, 0, self._grid.first_blocks[number]
        if cell == end:
            return self._finish_number(grid, number, resources, allowance)
        way = self._lay_tiles(grid, number, cell, resources, allowance)
        while way is None and group is not None:
            if grid[group.byte] > FULL:
                way = self._join(grid, number, cell, group, resources, allowance)
            group = group.next
        if way is None and _count(resources, ANY):
            way = self._carry(grid, number, cell, resources, allowance)
        if way is None and self._extra_moves is not None and move != _NO_MOVE:
            for index in range(move, len(self._extra_moves[cell // self._width])):
                way = self._lay_extra_set(grid, cell, index, 0, 0, resources, allowance)
                if way is not None:
                    break
        return way

    def _is_idle(self, grid: bytearray, cell: int, resources: int) -> bool:
        """Say whether a cell leaves no choice: it has no tile, no run has to go on, and none can."""
        if grid[cell + DUE] or grid[cell + OPTIONAL] or grid[cell + ONES] or grid[cell + TWOS] or grid[cell + TAKEN]:
            return False
        if self._extra_moves is not None and self._extra_moves[cell // self._width]:
            return False
        return not (grid[cell + LONGS] and _count(resources, ANY))

    def _lay_tiles(self, grid: bytearray, number: int, cell: int, resources: int, allowance: int) -> Step | None:
        """Try each way to share out a tile's copies. Open runs that get none end, and pay for the tiles they lack."""
        ones, twos, longs = grid[cell + ONES], grid[cell + TWOS], grid[cell + LONGS]
        starts = self._starts(grid, cell)
        if starts > grid[cell + STARTS] and ones + twos + longs == 1:  # a lone run needs a joker to face it
            starts = grid[cell + STARTS]
            ones, twos = 0, twos + ones
        # The kept runs that start here take in the shortest runs, which need no tile but may still have one.
        idle_ones = min(ones, starts)
        idle_twos = min(twos, starts - idle_ones)
        ones, twos, longs = ones - idle_ones, twos - idle_twos, longs + idle_twos

        above, beyond = cell + self._above, cell + 2 * self._above
        room = self._room(grid, number, above, resources)
        room_beyond = self._room(grid, number, beyond, resources) + self._starts(grid, above)
        waiting = grid[above + ONES] + grid[above + TWOS]
        likeliest = ones + twos + longs + max(0, min(room - waiting - ones, room_beyond))

        due, taken, grouped, groups = grid[cell + DUE], grid[cell + TAKEN], self._grouped[number], self._groups[number]
        fewest, most = max(due, taken), due + grid[cell + OPTIONAL]
        weight = self._weights.of_code(self._grid.tile_at(cell)) if most > due else 0
        is_unwanted = most > due and weight < 0
        for missed in range(most - fewest + 1):
            laid = fewest + missed if is_unwanted else most - missed
            wasted = laid - due if is_unwanted else missed
            left = allowance - abs(weight) * wasted if wasted else allowance
            if wasted and (left < 0 or not self._has_hope(grid, number, resources, left)):
                break
            laid -= taken
            first = min(laid, likeliest)
            for turn in range(laid + 1):
                in_runs = first - turn if turn <= first else turn
                if missed and not is_unwanted and in_runs < ones + twos + longs:
                    continue  # a wanted tile does not stay on the rack while a run ends just short of it
                to_ones = min(in_runs, ones)  # the neediest runs are served first, and a new one last
                to_twos = min(in_runs - to_ones, twos)
                to_longs = min(in_runs - to_ones - to_twos, longs)
                to_idle = min(in_runs - to_ones - to_twos - to_longs, idle_ones)
                started, seconds = in_runs - to_ones - to_twos - to_longs - to_idle, to_ones + to_idle
                lacking = 2 * (ones - to_ones) + twos - to_twos
                now_grouped, now_groups = grouped + laid - in_runs, max(groups, laid - in_runs)

                # Count the jokers that the groups and the short runs are sure to need.
                gaps = self._gaps(grid, number, cell, now_grouped, now_groups) if now_groups else 0
                owed = max(0, waiting + seconds + started - room, started - room_beyond)
                unspent = _count(resources, ANY) - lacking - gaps
                self._budget.count(0, 1)
                if unspent < owed or gaps > min(now_groups, _count(resources, PLAIN) + _count(resources, DOUBLES)):
                    continue
                if lacking + gaps and not self._has_hope(
                    grid, number, _pay(resources, (lacking + gaps) * ANY_JOKER), left
                ):
                    continue

                going_on = to_twos + to_longs
                if not _count(resources, MIRRORS):  # more long runs than could be used only tell states apart
                    going_on = min(going_on, max(0, room - waiting - seconds - started) + unspent)
                _open(grid, above, started, seconds, going_on)
                rest, group = _pay(resources, lacking * ANY_JOKER), self._grid.first_blocks[number]
                self._grouped[number], self._groups[number] = now_grouped, now_groups
                way = self._cell(grid, number, cell + self._width, 0, group, rest, left)
                self._grouped[number], self._groups[number] = grouped, groups
                _open(grid, above, -started, -seconds, -going_on)
                if way is not None:
                    cost = allowance - left if wasted else 0
                    return _step(TILES, cell, in_runs, laid - in_runs, None, way, cost) if laid + wasted else way
        return None

    def _gaps(self, grid: bytearray, number: int, cell: int, grouped: int, groups: int) -> int:
        """Count the places in the new groups that the colours after this cell cannot fill."""
        later = cell + self._width
        while later < (number + 1) * self._above:
            grouped, later = grouped + min(groups, self._copies(grid, number, later, 0)), later + self._width
        return max(0, MIN_SET_SIZE * groups - grouped)

    def _finish_number(self, grid: bytearray, number: int, resources: int, allowance: int) -> Step | None:
        """Give each group of two tiles a plain joker or a double, and go on to the next number."""
        groups = self._groups[number]
        gaps = MIN_SET_SIZE * groups - self._grouped[number]
        if self._grid.has_mirrors and self._needs_a_joker_to_face_a_tile(grid, number):
            resources = _pay(resources, ANY_JOKER)
        if resources < 0 or gaps > min(groups, _count(resources, ANY)):
            return None
        if self._extra_sets_to_come[number]:
            self._extra_sets_to_come[number] = False
            has_hope = self._has_hope(grid, number, _pay(resources, max(0, gaps) * ANY_JOKER), allowance)
            self._extra_sets_to_come[number] = True
            if not has_hope:
                return None
        if gaps <= 0:
            return self._number(grid, number + 1, resources, allowance)
        for doubles in range(min(gaps, _count(resources, DOUBLES) if self._colors > MIN_SET_SIZE else 0), -1, -1):
            rest = _pay(resources, doubles * A_DOUBLE + (gaps - doubles) * A_PLAIN)
            way = self._number(grid, number + 1, rest, allowance) if rest >= 0 else None
            if way is not None:
                return way
        return None

    def _needs_a_joker_to_face_a_tile(self, grid: bytearray, number: int) -> bool:
        """Say whether a kept group with a mirror is unbalanced, with no other kept group that could make up for it."""
        block, groups, is_unbalanced = self._grid.first_blocks[number], 0, False
        while block is not None:
            status = grid[block.byte]
            groups += status >= BALANCED or (status != GONE and block.old.kind is GROUP)
            is_unbalanced, block = is_unbalanced or status == UNBALANCED, block.next
        return is_unbalanced and groups == 1

    def _join(
        self, grid: bytearray, number: int, cell: int, group: Block, resources: int, allowance: int
    ) -> Step | None:
        """Add a tile to a kept group. One with a mirror takes two copies, or one that a joker has to face."""
        status = grid[group.byte]
        is_mirrored = status >= BALANCED
        has_own_joker = is_mirrored and len(group.old._jokers) > group.is_mirrored
        if cell in group.cells and not has_own_joker:
            return None
        for copies in range(min(2 if is_mirrored else 1, self._copies(grid, number, cell, 0)), 0, -1):
            if not is_mirrored:
                grid[group.byte] = status - 1
            elif copies == 1:
                grid[group.byte] = BALANCED if has_own_joker and status == UNBALANCED else UNBALANCED
            grid[cell + TAKEN] += copies
            way = self._cell(grid, number, cell, _NO_MOVE, group.next, resources, allowance)
            grid[cell + TAKEN] -= copies
            grid[group.byte] = status
            if way is not None:
                return _step(JOIN, cell, copies, 0, group, way, 0)
        return None

    def _carry(self, grid: bytearray, number: int, cell: int, resources: int, allowance: int) -> Step | None:
        """Try each joker on the neediest open run. That then lacks one tile, or else the joker would be spare."""
        runs = grid[cell + ONES] + grid[cell + TWOS] + grid[cell + LONGS]
        field = ONES if grid[cell + ONES] else TWOS if grid[cell + TWOS] else LONGS
        next_first = (number + 1) * self._above
        for turn in range(self._colors + 1 if runs else 0):
            if turn == self._colors:
                landing, price, code = cell + 2 * self._above, A_DOUBLE, DOUBLE_CODE
            elif next_first + turn * self._width == cell + self._above:
                landing, price, code = cell + self._above, A_PLAIN, JOKER_CODE
            else:
                landing, price, code = next_first + turn * self._width, A_CHANGE, COLOR_CHANGE_CODE
            rest = _pay(resources, price)
            if rest < 0 or landing >= self._highest * self._above:
                continue
            if price == A_PLAIN and runs <= self._at_hand(grid, cell):
                continue
            room = self._room(grid, number, landing, resources)
            if not room and not _count(rest, ANY):
                continue  # with no tile to land on, it takes a second joker
            if field == LONGS and room + _special_jokers(rest) <= grid[landing + ONES] + grid[landing + TWOS]:
                continue  # short runs need every tile that it could land on, unless a special joker takes one past
            if self._has_hope(grid, number, rest, allowance):
                grid[cell + field] -= 1
                grid[landing + TWOS] += 1
                way = self._cell(grid, number, cell, _NO_MOVE, None, rest, allowance)
                grid[cell + field] += 1
                grid[landing + TWOS] -= 1
                if way is not None:
                    return _step(CARRY, cell, landing, code, None, way, 0)
        return None

    def _lay_extra_set(
        self, grid: bytearray, cell: int, index: int, place: int, jokers: int, resources: int, allowance: int
    ) -> Step | None:
        """Give each loose face of a cell's move its tile or a joker. `jokers` has a bit for each that took one."""
        assert self._extra_moves is not None
        moves, number = self._extra_moves[cell // self._width], cell // self._above
        move = moves[index]
        faces = move.loose
        self._budget.count(0, 1)
        if not place and not self._can_hold(grid, move.held):
            return None
        if place == len(faces):
            if not move.held and move.start is None and move.end is None and jokers.bit_count() == place:
                return None
            self._attach(grid, move, 1)
            way = self._cell(grid, number, cell, index, self._grid.first_blocks[number], resources, allowance)
            self._attach(grid, move, -1)
            return None if way is None else _step(EXTRA, 0, 0, 0, (move, jokers), way, 0)
        face, way = self._grid.cell_of(faces[place]), None
        if self._copies(grid, number, face, resources) > 0:
            grid[face + TAKEN] += 1
            way = self._lay_extra_set(grid, cell, index, place + 1, jokers, resources, allowance)
            grid[face + TAKEN] -= 1
        if way is None and _count(resources, PLAIN) and self._at_hand(grid, face) <= 0:
            rest = _pay(resources, A_PLAIN)
            way = self._lay_extra_set(grid, cell, index, place + 1, jokers | bit_at(place), rest, allowance)
        return way

    def _can_hold(self, grid: bytearray, indexes: tuple[int, ...]) -> bool:
        for index in indexes:
            block = self._grid.blocks[index]
            if grid[block.byte] != block.status:
                return False
        return True

    def _attach(self, grid: bytearray, move: ExtraMove, change: int) -> None:
        """Let an extra set take the place of the kept sets in it, and open its ends. With -1, undo that."""
        for index in move.held:
            self._grid.count_in(grid, self._grid.blocks[index], -change)
        if move.start is not None:
            grid[self._grid.cell_of(move.start) + STARTS] += change
        if move.end is not None:
            grid[self._grid.cell_of(move.end) + self._above + LONGS] += change
        self._forget_ideals(0, self._highest)


def _frozen(grid: bytearray, start: int, stop: int) -> bytes:
    """Give a part of a grid as a key. Compiled, `grid` is a pointer, and this is much quicker than calling `bytes`."""
    return b"" + grid[start:stop]


def _open(grid: bytearray, cell: int, ones: int, twos: int, longs: int) -> None:
    grid[cell + ONES] += ones
    grid[cell + TWOS] += twos
    grid[cell + LONGS] += longs


def _step(kind: int, cell: int, first: int, second: int, what: object, rest: Step, cost: int) -> Step:
    """Put a step, which has a cost, before the rest of a way."""
    step = Step.__new__(Step)
    step.kind, step.cell, step.first, step.second, step.what = kind, cell, first, second, what
    step.rest, step.cost = rest, cost + rest.cost
    return step


def _last_step() -> Step:
    step = Step.__new__(Step)
    step.rest, step.cost = None, 0
    return step


def _count(resources: int, field: int) -> int:
    """Give how many jokers of one kind are left."""
    return resources >> field & COUNT


def _special_jokers(resources: int) -> int:
    return _count(resources, DOUBLES) + _count(resources, CHANGES) + _count(resources, MIRRORS)


def _covers(resources: int, others: int) -> bool:
    """Say whether some resources are at least as good as others. Every mirror must be laid, so those must be equal."""
    difference = resources - others
    return difference >= 0 and not difference & OVERDRAWN and _count(resources, MIRRORS) == _count(others, MIRRORS)


def _pay(resources: int, price: int) -> int:
    """Give the resources that are left, or -1 if they are too few. No kind has more left than there are in all."""
    resources -= price
    if resources < 0 or resources & OVERDRAWN:
        return -1
    total = _count(resources, ANY)
    return (
        resources >> ANY << ANY
        | min(total, _count(resources, PLAIN)) << PLAIN
        | min(total, _count(resources, DOUBLES)) << DOUBLES
        | min(total, _count(resources, CHANGES)) << CHANGES
    )
