"""What one player, or a spectator, knows of a round."""

from __future__ import annotations

from collections.abc import Hashable

import attrs

import rummikub_core

from .._base.pydantic_hooks import PydanticHooks
from .._base.sealed import Sealed, build
from .._base.wording import counted
from .._notation.reader import TableLike, TilesLike
from .._rules.box import box_of
from .._rules.ruleset import ForcedPlay, Ruleset, house_rules_with
from .._table.rack import Rack, rack_of
from .._table.solution import DEFAULT_MAX_NODES, Objective, Solution
from .._table.table import Table
from .._tiles.counts import items_of, size_of, without_jokers
from .._tiles.tile import Tile
from .._validation.check import check_turn
from .._validation.verdict import Verdict
from .moves import Draw, Event, Pass, has_play
from .scoring import RoundResult
from .turn_rules import rules_for

_DRAW, _PASS = Draw(), Pass()
_ALWAYS, _EMPTY_POOL = ForcedPlay.ALWAYS, ForcedPlay.EMPTY_POOL  # an enum is slow to look these up


@attrs.frozen(init=False, repr=False)
class _PublicKnowledge(Sealed, PydanticHooks):
    _made_by = "GameState.view()"

    rules: Ruleset
    """The rules of this round."""
    table: Table
    """The sets on the table."""
    rack_sizes: tuple[int, ...]
    """How many tiles each seat holds."""
    pool_size: int
    """How many tiles are left to draw."""
    melded: tuple[bool, ...]
    """Whether each seat has made its initial meld."""
    current: int
    """The seat to move. After the end it says nothing."""
    passes: int
    """How many passes there have been in a row."""
    resigned: frozenset[int]
    """The seats that have left."""
    log: tuple[Event, ...]
    """Every move so far."""
    result: RoundResult | None
    """The winners and the scores, or ``None`` until the end."""
    last_turns: int | None
    """The turns that are left under ``pool_end="last_turn"``, this one included. ``None`` until those begin."""

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.rack_sizes)

    @property
    def is_over(self) -> bool:
        """Whether the round has ended."""
        return self.result is not None


@attrs.frozen(init=False, repr=False)
class SpectatorView(_PublicKnowledge):
    """What everyone knows: the state less the racks and the pool."""

    def __repr__(self) -> str:
        return f"<SpectatorView: {summary(self)}>"


@attrs.frozen(init=False, repr=False)
class View(_PublicKnowledge):  # type: ignore[override]  # its generated __attrs_init__ takes two more fields
    """What one player knows: the state less the other racks and the pool. It is safe to send to that player."""

    seat: int
    """Whose view this is."""
    rack: Rack
    """That seat's rack."""

    @property
    def turn_rules(self) -> Ruleset:
        """The rules that this seat plays by now. They are :attr:`rules`, unless a house rule has ``turn_rules``."""
        if not self.rules.house_rules or not house_rules_with(self.rules, "turn_rules"):
            return self.rules
        public = [getattr(self, field.name) for field in attrs.fields(SpectatorView)]
        return rules_for(build(SpectatorView, *public), self.seat)

    @property
    def may_redeal(self) -> bool:
        """Whether this seat may ask for a new deal: nobody has moved yet, and its rack has ``redeal_pairs`` pairs.

        A pair is two or more copies of one numbered tile. If the player asks, the host deals again.
        """
        needed = self.rules.redeal_pairs
        if needed is None or self.log or self.table or self.is_over or self.seat in self.resigned:
            return False
        return sum(copies > 1 for _, copies in items_of(without_jokers(self.rack._counts))) >= needed

    @property
    def unseen(self) -> Rack:
        """The tiles of the box that are neither on the table nor on this rack."""
        return rack_of(box_of(self.rules).counts - self.table._counts - self.rack._counts)

    @property
    def draw_or_pass(self) -> Draw | Pass:
        """The move for a turn with no play: a draw while the pool has tiles, and then a pass."""
        return _DRAW if self.pool_size else _PASS

    @property
    def must_play(self) -> bool:
        """Whether ``forced_play`` rules out :attr:`draw_or_pass` for this seat, because it has a legal play.

        Where that rule applies, each use is a search. If it is true, :meth:`solve` has a play.
        """
        rules = self.turn_rules if self.rules.house_rules else self.rules
        forced = rules.forced_play
        applies = forced is _ALWAYS or (forced is _EMPTY_POOL and not self.pool_size)
        if not applies or self.is_over or self.seat in self.resigned:
            return False
        return has_play(self.table, self.rack, self.melded[self.seat], rules)

    @property
    def position_key(self) -> Hashable:
        """A key for a transposition table: equal for views that differ only in their log and the order of the sets.

        Its form is not fixed, so do not store it.
        """
        return position_key(self, self.seat, self.rack, self.rack_sizes, self.pool_size)

    def check(self, rows: TableLike) -> Verdict:
        """Run :func:`check_turn` on these rows for this seat, whether or not it is its turn.

        >>> view = rk.GameState.from_position(table="r1-3", racks=["r4 b9", "k5"], melded=[True, True]).view(0)
        >>> view.check("r1 r2 r3 r4")
        <Verdict legal, played r4>
        """
        return check_turn(self.table, rows, self.rack, melded=self.melded[self.seat], rules=self.turn_rules)

    def solve(
        self,
        *,
        objective: Objective = "tiles",
        must_play: TilesLike = "",
        tidy: bool = True,
        max_broken: int | None = None,
        max_nodes: int = DEFAULT_MAX_NODES,
    ) -> Solution:
        """Run :func:`solve` for this seat.

        >>> view = rk.GameState.from_position(table="r1-3", racks=["r4 b9", "k5"], melded=[True, True]).view(0)
        >>> view.solve().table
        <Table r1 r2 r3 r4>
        """
        from .._solver.api import solve  # a round without hints or bots never loads the solver

        return solve(
            self.table,
            self.rack,
            melded=self.melded[self.seat],
            rules=self.turn_rules,
            objective=objective,
            must_play=must_play,
            tidy=tidy,
            max_broken=max_broken,
            max_nodes=max_nodes,
        )

    def why_not(
        self, *, tile: Tile | str | None = None, max_nodes: int = DEFAULT_MAX_NODES
    ) -> rummikub_core.WhyNot | None:
        """Run :func:`why_not` for this seat.

        >>> view = rk.GameState.from_position(table="r1-3", racks=["r4 b9", "k5"], melded=[True, True]).view(0)
        >>> view.why_not(tile="b9").reason
        <WhyNotReason.NO_SET: 'no_set'>
        """
        from .._advice.why_not import why_not  # it loads the solver

        melded = self.melded[self.seat]
        return why_not(self.table, self.rack, melded=melded, tile=tile, rules=self.turn_rules, max_nodes=max_nodes)

    def sample(self, seed: int) -> rummikub_core.GameState:
        """Return a state that has this view, with the hidden tiles drawn uniformly from :attr:`unseen`.

        After the end, the hidden racks also give the scores. If fewer than about one deal in a thousand does, such
        racks are searched for and then mixed, which is only close to uniform.

        >>> view = rk.GameState.deal(3).view(0)
        >>> view.sample(seed=1).view(0) == view
        True
        """
        from .sampling import sample_state  # a state makes views, so the way back is imported late

        return sample_state(self, seed)

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: {summary(self)}>"


def view_of(state: rummikub_core.GameState, seat: int | None) -> View | SpectatorView:
    """Hide what a seat, or a spectator, may not know."""
    public = (
        state.rules,
        state.table,
        tuple([size_of(rack._counts) for rack in state.racks]),
        len(state.pool),
        state.melded,
        state.current,
        state.passes,
        state.resigned,
        state.log,
        state.result,
        state.last_turns,
    )
    return build(SpectatorView, *public) if seat is None else build(View, *public, seat, state.racks[seat])


def position_key(known: rummikub_core.GameState | View, *holdings: Hashable) -> Hashable:
    """Give all that a state or a view has but its log. `holdings` are what it knows of the racks and the pool."""
    progress = known.melded, known.current, known.passes, known.resigned, known.last_turns, known.result
    return (*progress, *holdings, known.table, known.rules)


def summary(view: View | SpectatorView) -> str:
    """Describe a round without naming a tile."""
    stage = "over" if view.is_over else f"seat {view.current} to move"
    return f"{view.players} players, {stage}, {counted(len(view.table), 'set')}, {view.pool_size} in the pool"
