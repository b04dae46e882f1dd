"""A round at one moment, and the moves that lead from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar, overload

import attrs

from .._box import box_of
from .._counts import MAX_TILES, pack, pack_tiles
from .._errors import IllegalMoveError, RummikubError
from .._guards import as_int, printable, require_int, require_items, require_type, show_number, wrong_type
from .._notation import Reader, TableLike, TilesLike, unpinned
from .._rack import NO_TILES, Rack, rack_of
from .._rules import Ruleset, rules_or_standard
from .._sealed import Sealed, build
from .._table import EMPTY_TABLE, Table, read_table
from .._tiles import TILES, Tile
from .._validation.check import check_turn
from .._violations import Violation, ViolationCode, counted
from .chance import given_or_fresh_seed
from .dealing import deal_tiles, draw_for_first
from .moves import Draw, Event, Forfeit, Move, Pass, Play, Resign, require_move
from .scoring import RoundResult, read_racks, read_resigned, require_players, result_of
from .views import SpectatorView, View, summary, view_of

T = TypeVar("T")

_LONGEST_REFUSAL = 1000


@attrs.frozen(init=False, repr=False)
class GameState(Sealed):
    """A round at one moment, hidden tiles included. Send players a :meth:`view`, never the state.

    Each move returns a new state. A move that the rules refuse raises :class:`IllegalMoveError`.
    """

    _made_by = "GameState.deal() or GameState.from_position()"

    rules: Ruleset
    """The rules of this round."""
    table: Table
    """The sets on the table."""
    racks: tuple[Rack, ...]
    """Each seat's rack."""
    pool: tuple[Tile, ...]
    """The tiles left to draw. ``pool[0]`` is drawn next."""
    melded: tuple[bool, ...]
    """Whether each seat has made its initial meld."""
    current: int
    """The seat to move. After the end it says nothing."""
    passes: int
    """How many passes there have been in a row."""
    resigned: frozenset[int]
    """The seats that have left."""
    log: tuple[Event, ...]
    """Every move so far, as everyone saw it."""
    result: RoundResult | None
    """The winners and the scores, or ``None`` until the end."""

    @staticmethod
    def deal(
        players: int, *, seed: int | None = None, first: int | None = None, rules: Ruleset | None = None
    ) -> GameState:
        """Start a round.

        Args:
            players: The number of seats.
            seed: The same seed gives the same round everywhere. Whoever guesses it knows every tile, so leave it out
                for a real game, and 128 random bits are used.
            first: The seat that starts. By default the players draw for it. It does not change the deal.
            rules: The rules to play by. The default is the standard edition.
        """
        rules = rules_or_standard(rules)
        players = require_players(players, rules)
        seed = given_or_fresh_seed(seed)
        racks, pool = deal_tiles(players, seed, rules)
        first = draw_for_first(players, seed, rules) if first is None else require_int(first, "first", 0, players - 1)
        return state_of(rules, EMPTY_TABLE, racks, pool, (False,) * players, first, 0, frozenset(), ())

    @staticmethod
    def from_position(
        *,
        table: TableLike = "",
        racks: Iterable[TilesLike],
        pool: TilesLike = "",
        melded: Iterable[bool],
        current: int = 0,
        passes: int = 0,
        resigned: Iterable[int] = (),
        rules: Ruleset | None = None,
    ) -> GameState:
        """Set up any position, with an empty log. It may use only part of the box.

        The arguments are the state's attributes. A position in which the round has ended, such as one with an empty
        rack, gives a state that is over.
        """
        rules = rules_or_standard(rules)
        box = box_of(rules)
        sets, held = read_table(table, "the table", box), read_racks(racks, rules)
        if isinstance(pool, (set, frozenset)):
            raise wrong_type("pool", "text or a list, which has an order", pool)
        codes = Reader("the pool", box).codes(pool)
        box.require(sets._counts + sum(rack._counts for rack in held) + pack(codes), "in the position")

        flags = require_items(melded, "melded", MAX_TILES, "a list with True or False for each seat")
        flags = tuple(require_type(flag, bool, "Each of melded") for flag in flags)
        if len(flags) != len(held):
            raise RummikubError(f"melded has {counted(len(flags), 'value')} for {len(held)} racks")
        gone = read_resigned(resigned, held)
        current = require_int(current, "current", 0, len(held) - 1)
        if current in gone:
            raise RummikubError(f"current is seat {current}, which has resigned")
        passes = require_int(passes, "passes", 0, len(held) - len(gone))
        if passes and codes:
            raise RummikubError("passes must be 0 while the pool has tiles: nobody may pass until it is empty")
        return state_of(rules, sets, held, tuple(TILES[code] for code in codes), flags, current, passes, gone, ())

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.racks)

    @property
    def is_over(self) -> bool:
        """Whether the round has ended."""
        return self.result is not None

    def play(self, rows: TableLike) -> GameState:
        """Leave these rows on the table, as the current seat's turn."""
        self._require_in_play()
        return self.apply(Play(rows))

    def draw(self) -> GameState:
        """Draw a tile for the current seat, which ends its turn."""
        return self.apply(Draw())

    def pass_turn(self) -> GameState:
        """Pass for the current seat. The pool must be empty."""
        return self.apply(Pass())

    def resign(self, seat: int) -> GameState:
        """Take a seat out of the round, whoever's turn it is."""
        return self.apply(Resign(seat))

    def time_up(self, rows: TableLike | None = None) -> GameState:
        """Call time on the rows as they stand: a legal turn is played, and anything else is a forfeit.

        Leave `rows` out if the player has not touched the table.
        """
        self._require_in_play()
        if rows is None:
            return self.apply(Forfeit(touched=False))
        move = Play(rows)
        try:
            return self.apply(move)
        except IllegalMoveError:
            return self.apply(Forfeit(touched=_tiles_by_row(move.rows) != _tiles_by_row(self.table)))

    def apply(self, move: Move, *, seat: int | None = None) -> GameState:
        """Make any move.

        A server passes the `seat` that sent the move, so that one from the wrong seat is refused. Without it, the move
        is taken to come from whoever may make it.
        """
        require_move(move, "move")
        mover = move.seat if isinstance(move, Resign) else self.current
        sender = mover if seat is None else as_int(seat, "seat")
        self._require_in_play()
        if sender != mover or mover in self.resigned or mover >= self.players:
            raise _refusal(ViolationCode.NOT_YOUR_TURN, self._why_not(sender, move))
        match move:
            case Play():
                return self._after_play(move)
            case Resign():
                return self._after_resigning(move)
            case Forfeit():
                penalty = self.rules.manipulation_penalty if move.touched else self.rules.timeout_penalty
                return self._after_drawing(move, penalty)
            case Draw() if not self.pool:
                raise _refusal(ViolationCode.POOL_EMPTY, "The pool is empty: play or pass")
            case Pass() if self.pool:
                raise _refusal(ViolationCode.MUST_DRAW, "The pool still has tiles: play or draw")
        return self._after_drawing(move, 1)

    @overload
    def view(self, seat: int) -> View: ...
    @overload
    def view(self, seat: None) -> SpectatorView: ...
    def view(self, seat: int | None) -> View | SpectatorView:
        """Return what one seat knows, or for ``None`` what a spectator knows."""
        return view_of(self, None if seat is None else require_int(seat, "seat", 0, self.players - 1))

    def __repr__(self) -> str:
        return f"<GameState: {summary(self.view(None))}>"

    def _require_in_play(self) -> None:
        if self.is_over:
            raise _refusal(ViolationCode.ROUND_OVER, "The round is over")

    def _why_not(self, sender: int, move: Move) -> str:
        if not 0 <= sender < self.players:
            return f"The seats are 0 to {self.players - 1}, not {show_number(sender)}"
        if sender in self.resigned:
            return f"Seat {sender} has resigned"
        if isinstance(move, Resign):
            return f"Seat {sender} cannot resign for seat {move.seat}"
        return f"It is the turn of seat {self.current}, not of seat {sender}"

    def _after_play(self, move: Play) -> GameState:
        seat = self.current
        verdict = check_turn(self.table, move.rows, self.racks[seat], melded=self.melded[seat], rules=self.rules)
        if verdict.table is None:
            reasons = "; ".join(violation.message for violation in verdict.violations)
            raise IllegalMoveError(printable(reasons, _LONGEST_REFUSAL), verdict.violations)
        racks = _replaced(self.racks, seat, self.racks[seat] - verdict.played)
        melded = _replaced(self.melded, seat, True)
        log = (*self.log, build(Event, seat, move, verdict.played, 0))
        following = self._seat_after(seat, self.resigned)
        return state_of(self.rules, verdict.table, racks, self.pool, melded, following, 0, self.resigned, log)

    def _after_drawing(self, move: Move, wanted: int) -> GameState:
        """End a turn with no play. If there is nothing to draw, it counts as a pass."""
        seat, drawn, pool = self.current, self.pool[:wanted], self.pool[wanted:]
        racks = _replaced(self.racks, seat, rack_of(self.racks[seat]._counts + pack_tiles(drawn)))
        passes = 0 if drawn else self.passes + 1
        log = (*self.log, build(Event, seat, move, NO_TILES, len(drawn)))
        following = self._seat_after(seat, self.resigned)
        return state_of(self.rules, self.table, racks, pool, self.melded, following, passes, self.resigned, log)

    def _after_resigning(self, move: Resign) -> GameState:
        resigned = self.resigned | {move.seat}
        current = self._seat_after(move.seat, resigned) if move.seat == self.current else self.current
        log = (*self.log, build(Event, move.seat, move, NO_TILES, 0))
        return state_of(self.rules, self.table, self.racks, self.pool, self.melded, current, 0, resigned, log)

    def _seat_after(self, seat: int, resigned: frozenset[int]) -> int:
        while (seat := (seat + 1) % self.players) in resigned:
            pass
        return seat


def state_of(
    rules: Ruleset,
    table: Table,
    racks: tuple[Rack, ...],
    pool: tuple[Tile, ...],
    melded: tuple[bool, ...],
    current: int,
    passes: int,
    resigned: frozenset[int],
    log: tuple[Event, ...],
) -> GameState:
    """Make a state from parts that are known to fit. This alone decides when a round is over."""
    still_in = len(racks) - len(resigned)
    over = still_in == 1 or passes == still_in or not all(rack._counts for rack in racks)
    result = result_of(racks, resigned, rules) if over else None
    return build(GameState, rules, table, racks, pool, melded, current, passes, resigned, log, result)


def _replaced(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def _refusal(code: ViolationCode, message: str) -> IllegalMoveError:
    return IllegalMoveError(message, (Violation(code=code, message=message),))


def _tiles_by_row(rows: TableLike) -> Counter[int]:
    """Reduce rows to the tiles that each holds, in no order."""
    return Counter(pack(unpinned(row)) for row in Reader("the table").rows(rows) if row)
