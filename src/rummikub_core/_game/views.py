"""What one player, or a spectator, knows of a round."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from .._box import box_of
from .._notation import TableLike, TilesLike
from .._rack import Rack, rack_of
from .._rules import Ruleset
from .._sealed import Sealed, build
from .._solver.api import DEFAULT_MAX_NODES, Solution, solve
from .._solver.weights import Objective
from .._table import Table
from .._validation.check import check_turn
from .._validation.verdict import Verdict
from .._violations import counted
from .moves import Draw, Event, Pass
from .scoring import RoundResult

if TYPE_CHECKING:
    from .state import GameState


@attrs.frozen(init=False, repr=False)
class _PublicKnowledge(Sealed):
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
    def unseen(self) -> Rack:
        """The tiles of the box that are neither on the table nor on this rack."""
        return rack_of(box_of(self.rules).counts - self.table._counts - self.rack._counts)

    @property
    def draw_or_pass(self) -> Draw | Pass:
        """The move for a turn with no play: a draw while the pool has tiles, and then a pass."""
        return Draw() if self.pool_size else Pass()

    def check(self, rows: TableLike) -> Verdict:
        """Run :func:`check_turn` on these rows for this seat, whether or not it is its turn."""
        return check_turn(self.table, rows, self.rack, melded=self.melded[self.seat], rules=self.rules)

    def solve(
        self,
        *,
        objective: Objective = "tiles",
        must_play: TilesLike = "",
        tidy: bool = True,
        max_nodes: int = DEFAULT_MAX_NODES,
    ) -> Solution:
        """Run :func:`solve` for this seat."""
        return solve(
            self.table,
            self.rack,
            melded=self.melded[self.seat],
            rules=self.rules,
            objective=objective,
            must_play=must_play,
            tidy=tidy,
            max_nodes=max_nodes,
        )

    def sample(self, seed: int) -> GameState:
        """Return a state that has this view, with the hidden tiles drawn uniformly from :attr:`unseen`.

        After the end, the hidden racks also give the scores. If fewer than about one deal in a thousand does, such
        racks are searched for and then mixed, which is only close to uniform.
        """
        from .sampling import sample_state  # a state makes views, so the way back is imported late

        return sample_state(self, seed)

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: {summary(self)}>"


def view_of(state: GameState, seat: int | None) -> View | SpectatorView:
    """Hide what a seat, or a spectator, may not know."""
    public = (
        state.rules,
        state.table,
        tuple(map(len, state.racks)),
        len(state.pool),
        state.melded,
        state.current,
        state.passes,
        state.resigned,
        state.log,
        state.result,
    )
    return build(SpectatorView, *public) if seat is None else build(View, *public, seat, state.racks[seat])


def summary(view: View | SpectatorView) -> str:
    """Describe a round without naming a tile."""
    stage = "over" if view.is_over else f"seat {view.current} to move"
    return f"{view.players} players, {stage}, {counted(len(view.table), 'set')}, {view.pool_size} in the pool"
