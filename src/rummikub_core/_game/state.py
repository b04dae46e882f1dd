"""A round at one moment, and the moves that lead from it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TypeVar, overload

import attrs

from .._base.errors import IllegalMoveError, RummikubError
from .._base.guards import as_int, printable, require_int, show_number, wrong_type
from .._base.pydantic_hooks import PydanticHooks
from .._base.sealed import Sealed, build
from .._changes.pairing import is_untouched
from .._notation.reader import Reader, TableLike, TilesLike
from .._rules.box import box_of
from .._rules.ruleset import ForcedPlay, Ruleset, rules_or_standard
from .._rules.violations import Violation, ViolationCode
from .._table.rack import NO_TILES, Rack, rack_of
from .._table.table import EMPTY_TABLE, Table, read_table
from .._tiles.counts import NOTHING, pack, pack_tiles
from .._tiles.tile import TILES, Tile
from .._validation.check import check_turn
from .chance import deal_tiles, draw_for_first, given_or_fresh_seed
from .endings import final_result, has_ended, house_ends_round, last_turns_given
from .moves import Draw, Event, Forfeit, Move, Pass, Play, Resign, as_logged, require_move, table_after
from .scoring import RoundResult, read_melded, read_racks, read_resigned, require_players
from .version1 import rows_as_read
from .views import SpectatorView, View, position_key, summary, view_of

T = TypeVar("T")

_LONGEST_REFUSAL = 1000
_NEVER_FORCED = ForcedPlay.NEVER


@attrs.frozen(init=False, repr=False)
class GameState(Sealed, PydanticHooks):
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
    last_turns: int | None
    """The turns that are left under ``pool_end="last_turn"``, this one included. ``None`` until those begin."""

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

        >>> rk.GameState.deal(4, seed=7, first=0)
        <GameState: 4 players, seat 0 to move, 0 sets, 50 in the pool>
        """
        rules = rules_or_standard(rules)
        players = require_players(players, rules)
        seed = given_or_fresh_seed(seed)
        racks, pool = deal_tiles(players, seed, rules)
        first = draw_for_first(players, seed, rules) if first is None else require_int(first, "first", 0, players - 1)
        turns = last_turns_given(rules, len(pool), players)
        return _settled(rules, EMPTY_TABLE, racks, pool, (False,) * players, first, 0, frozenset(), (), turns)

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
        last_turns: int | None = None,
        rules: Ruleset | None = None,
    ) -> GameState:
        """Set up any position, with an empty log. It may use only part of the box.

        The arguments are the state's attributes. A position in which the round has ended, such as one with an empty
        rack, gives a state that is over. Under ``pool_end="last_turn"`` with an empty pool, the last turns start at the
        current seat, unless `last_turns` says that fewer are left.

        >>> rk.GameState.from_position(table="r1-3", racks=["r4 b9", "k5"], pool="o7", melded=[True, False])
        <GameState: 2 players, seat 0 to move, 1 set, 1 in the pool>
        """
        rules = rules_or_standard(rules)
        box = box_of(rules)
        sets, held = read_table(table, "the table", box), read_racks(racks, rules)
        if isinstance(pool, (set, frozenset)):
            raise wrong_type("pool", "text or a list, which has an order", pool)
        codes = Reader("the pool", box).codes(pool)
        box.require(sets._counts + sum([rack._counts for rack in held], NOTHING) + pack(codes), "in the position")

        flags = read_melded(melded, len(held))
        gone = read_resigned(resigned, list(map(len, held)))
        current = require_current(current, len(held), gone)
        passes = require_passes(passes, len(held) - len(gone), len(codes))
        turns = require_last_turns(last_turns, rules, len(codes), len(held) - len(gone))
        return _settled(
            rules, sets, held, tuple(TILES[code] for code in codes), flags, current, passes, gone, (), turns
        )

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.racks)

    @property
    def is_over(self) -> bool:
        """Whether the round has ended."""
        return self.result is not None

    @property
    def position_key(self) -> Hashable:
        """A key for a transposition table: equal for states that differ only in their log and the order of the sets.

        It holds the hidden tiles. Its form is not fixed, so do not store it.
        """
        return position_key(self, self.racks, bytes([tile._code for tile in self.pool]))

    def play(self, rows: TableLike) -> GameState:
        """Leave these rows on the table, as the current seat's turn.

        >>> state = rk.GameState.from_position(table="r1-3", racks=["r4 b9", "k5"], melded=[True, True])
        >>> state.play("r1 r2 r3 r4").racks[0]
        <Rack b9>
        """
        self._require_in_play()
        return self.apply(Play(rows))

    def draw(self) -> GameState:
        """Draw ``draw_count`` tiles, usually one, for the current seat. That ends its turn.

        >>> rk.GameState.deal(2, first=0).draw().view(None).rack_sizes
        (15, 14)
        """
        return self.apply(Draw())

    def pass_turn(self) -> GameState:
        """Pass for the current seat. The pool must be empty.

        >>> state = rk.GameState.from_position(racks=["b9", "k5"], melded=[True, True])
        >>> state.pass_turn().pass_turn().result.scores
        (-9, 9)
        """
        return self.apply(Pass())

    def resign(self, seat: int) -> GameState:
        """Take a seat out of the round, whoever's turn it is.

        >>> rk.GameState.deal(2).resign(0).result.winners
        (1,)
        """
        return self.apply(Resign(seat))

    def time_up(self, rows: TableLike | None = None) -> GameState:
        """Call time on the rows as they stand: a legal turn is played, and anything else is a forfeit.

        Leave `rows` out if the player has not touched the table.

        >>> rk.GameState.deal(2).time_up("r1 k9").log[-1].move
        Forfeit(touched=True)
        """
        self._require_in_play()
        if rows is None:
            return self.apply(Forfeit(touched=False))
        move = Play(rows)
        try:
            return self.apply(move)
        except IllegalMoveError:
            return self.apply(Forfeit(touched=not is_untouched(self.table, move.rows)))

    def apply(self, move: Move, *, seat: int | None = None) -> GameState:
        """Make any move.

        A server passes the `seat` that sent the move, so that one from the wrong seat is refused. Without it, the move
        is taken to come from whoever may make it.

        >>> rk.GameState.deal(2, first=0).apply(rk.Draw(), seat=0).current
        1
        """
        require_move(move, "move")
        mover = move.seat if isinstance(move, Resign) else self.current
        sender = mover if seat is None else as_int(seat, "seat")
        self._require_in_play()
        if sender != mover or mover in self.resigned or mover >= len(self.racks):
            raise _refusal(ViolationCode.NOT_YOUR_TURN, self._why_not(sender, move))
        if isinstance(move, Resign):
            return self._after_resigning(move)
        rules = self.view(mover).turn_rules if self.rules.house_rules else self.rules
        if isinstance(move, Play):
            return self._after_play(move, rules)
        if isinstance(move, Forfeit):
            penalty = rules.manipulation_penalty if move.touched else rules.timeout_penalty
            return self._after_drawing(move, penalty)
        if isinstance(move, Draw) and not self.pool:
            raise _refusal(ViolationCode.POOL_EMPTY, "The pool is empty: play or pass")
        if isinstance(move, Pass) and self.pool:
            raise _refusal(ViolationCode.MUST_DRAW, "The pool still has tiles: play or draw")
        if rules.forced_play is not _NEVER_FORCED and self.view(mover).must_play:
            raise _refusal(ViolationCode.MUST_PLAY, "There is a legal play, and under these rules it has to be made")
        return self._after_drawing(move, rules.draw_count)

    @overload
    def view(self, seat: int) -> View: ...
    @overload
    def view(self, seat: None) -> SpectatorView: ...
    def view(self, seat: int | None) -> View | SpectatorView:
        """Return what one seat knows, or for ``None`` what a spectator knows.

        >>> rk.GameState.from_position(racks=["b9", "k5"], melded=[True, True]).view(1).rack
        <Rack k5>
        """
        return view_of(self, None if seat is None else require_int(seat, "seat", 0, len(self.racks) - 1))

    def __repr__(self) -> str:
        return f"<GameState: {summary(self.view(None))}>"

    def _require_in_play(self) -> None:
        if self.result is not None:
            raise _refusal(ViolationCode.ROUND_OVER, "The round is over")

    def _why_not(self, sender: int, move: Move) -> str:
        if not 0 <= sender < self.players:
            return f"The seats are 0 to {self.players - 1}, not {show_number(sender)}"
        if sender in self.resigned:
            return f"Seat {sender} has resigned"
        if isinstance(move, Resign):
            return f"Seat {sender} cannot resign for seat {move.seat}"
        return f"It is the turn of seat {self.current}, not of seat {sender}"

    def _after_play(self, move: Play, rules: Ruleset) -> GameState:
        seat, rows = self.current, table_after(move)
        if move.from_version_1:
            rows = rows_as_read(move, self.table, self.racks[seat], self.melded[seat], rules)
        verdict = check_turn(self.table, rows, self.racks[seat], melded=self.melded[seat], rules=rules)
        if verdict.table is None:
            reasons = "; ".join(violation.message for violation in verdict.violations)
            raise IllegalMoveError(printable(reasons, _LONGEST_REFUSAL), verdict.violations)
        racks = _replaced(self.racks, seat, rack_of(self.racks[seat]._counts - verdict.played._counts))
        melded = _replaced(self.melded, seat, True)
        event = build(Event, seat, as_logged(move, verdict.table), verdict.played, 0)
        return self._after_turn(event, verdict.table, racks, self.pool, melded, 0)

    def _after_drawing(self, move: Move, wanted: int) -> GameState:
        """End a turn with no play. If there is nothing to draw, it counts as a pass."""
        seat, drawn, pool = self.current, self.pool[:wanted], self.pool[wanted:]
        racks = _replaced(self.racks, seat, rack_of(self.racks[seat]._counts + pack_tiles(drawn)))
        event = build(Event, seat, move, NO_TILES, len(drawn))
        return self._after_turn(event, self.table, racks, pool, self.melded, 0 if drawn else self.passes + 1)

    def _after_turn(
        self,
        event: Event,
        table: Table,
        racks: tuple[Rack, ...],
        pool: tuple[Tile, ...],
        melded: tuple[bool, ...],
        passes: int,
    ) -> GameState:
        if self.last_turns is None:
            turns = last_turns_given(self.rules, len(pool), len(racks) - len(self.resigned))
        else:
            turns = self.last_turns - 1
        following, log = self._seat_after(event.seat, self.resigned), (*self.log, event)
        return _settled(self.rules, table, racks, pool, melded, following, passes, self.resigned, log, turns)

    def _after_resigning(self, move: Resign) -> GameState:
        resigned, turns = self.resigned | {move.seat}, self.last_turns
        if turns is not None:
            order = [*range(self.current, self.players), *range(self.current)]
            waiting = [seat for seat in order if seat not in self.resigned][:turns]
            turns -= move.seat in waiting
        current = self._seat_after(move.seat, resigned) if move.seat == self.current else self.current
        log = (*self.log, build(Event, move.seat, move, NO_TILES, 0))
        return _settled(self.rules, self.table, self.racks, self.pool, self.melded, current, 0, resigned, log, turns)

    def _seat_after(self, seat: int, resigned: frozenset[int]) -> int:
        while (seat := (seat + 1) % len(self.racks)) in resigned:
            pass
        return seat


def _settled(
    rules: Ruleset,
    table: Table,
    racks: tuple[Rack, ...],
    pool: tuple[Tile, ...],
    melded: tuple[bool, ...],
    current: int,
    passes: int,
    resigned: frozenset[int],
    log: tuple[Event, ...],
    last_turns: int | None,
) -> GameState:
    """Make a state from parts that are known to fit, with its result if the round ends there."""
    state = build(GameState, rules, table, racks, pool, melded, current, passes, resigned, log, None, last_turns)
    went_out = NOTHING in [rack._counts for rack in racks]
    over = has_ended(rules, went_out, len(racks) - len(resigned), len(pool), passes, last_turns)
    if over or (log and rules.house_rules and house_ends_round(state)):  # only a move is put to the house rules
        result = final_result(state)
        return build(GameState, rules, table, racks, pool, melded, current, passes, resigned, log, result, last_turns)
    return state


def with_fields(state: GameState, **fields: object) -> GameState:
    """Give a state with some fields changed. The caller vouches for them."""
    return build(GameState, *(attrs.asdict(state, recurse=False) | fields).values())


def require_current(current: object, players: int, resigned: frozenset[int]) -> int:
    """Return a seat that can be the one to move."""
    seat = require_int(current, "current", 0, players - 1)
    if seat in resigned:
        raise RummikubError(f"current is seat {seat}, which has resigned")
    return seat


def require_passes(passes: object, still_in: int, pool_size: int) -> int:
    """Return a number of passes in a row that the position allows."""
    number = require_int(passes, "passes", 0, still_in)
    if number and pool_size:
        raise RummikubError("passes must be 0 while the pool has tiles: nobody may pass until it is empty")
    return number


def require_last_turns(last_turns: object, rules: Ruleset, pool_size: int, still_in: int) -> int | None:
    """Return a number of last turns that the position allows. ``None`` asks for all that it does."""
    most = last_turns_given(rules, pool_size, still_in)
    if last_turns is None:
        return most
    if most is None:
        raise RummikubError("There are last_turns only with pool_end='last_turn' and an empty pool")
    return require_int(last_turns, "last_turns", 0, most)


def _replaced(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[seat] = value
    return tuple(changed)


def _refusal(code: ViolationCode, message: str) -> IllegalMoveError:
    return IllegalMoveError(message, (Violation(code=code, message=message),))
