cimport cython

from ..budget cimport Budget
from .mirrors cimport MirrorMove
from .route cimport Gate, Outcome, Stop, Way

cdef int LANE, FIELD, ONES, TWOS, LONGS, TAKEN, PLAIN, DOUBLES, CHANGES, TOTAL, MIRRORS, COUNT, OVERDRAWN
cdef int A_PAD, A_PLAIN, A_DOUBLE, A_CHANGE, A_MIRROR, _WHOLE_LANE, _VISITS_IN_A_NODE, _NODES_AT_A_TIME


@cython.final
cdef class TwistWalk:
    cdef int _colors, _highest, _jokers_per_set, _visits, _remembered
    cdef object _weights, _taken, _taken_tops, _mirrored, _leaping, _to_above
    cdef Budget _budget
    cdef list _best_states
    cdef dict _continuations, _gates
    cdef Gate _end

    @cython.locals(start=Gate, purse=cython.int, way=Way, best=Way)
    cpdef Way cheapest(self, fewest, most, lowest, highest)
    @cython.locals(
        colors=cython.int, number=cython.int, color=cython.int, cell=cython.int, gate=Gate, cells=bytes,
        supply=bytearray,
    )
    cdef Gate _start(self, fewest, most)
    @cython.locals(known=Outcome, way=Way)
    cdef Way _enter(self, Gate gate, state, int purse, allowance)
    @cython.locals(leaps=cython.bint)
    cdef Way _pass(self, Gate gate, state, int purse, allowance)
    @cython.locals(outcomes=Outcome, known=Outcome, way=Way)
    cdef Way _visit(self, Gate gate, Stop stop, state, int purse, allowance, int grouped, int groups, bint leaps)
    @cython.locals(gate=Gate, stop=Stop)
    cdef _count_a_visit(self)
    cdef bint _has_hope(self, Gate gate, int purse, allowance, bint leaps) except -1
    @cython.locals(known=Outcome, way=Way)
    cdef bint _at_best(self, Gate gate, int purse, allowance, int leaps) except -1
    @cython.locals(
        above=Stop, following=Stop, way=Way, lane=cython.int, ones=cython.int, twos=cython.int, longs=cython.int,
        taken=cython.int, waiting=cython.int, likeliest=cython.int, fewest=cython.int, missed=cython.int,
        laid=cython.int, wasted=cython.int, first=cython.int, turn=cython.int, in_runs=cython.int, to_ones=cython.int,
        to_twos=cython.int, to_longs=cython.int, started=cython.int, pads=cython.int, now_grouped=cython.int,
        now_groups=cython.int, to_come=cython.int, gaps=cython.int, owed=cython.int, unspent=cython.int,
        going_on=cython.int, runs=cython.int, rest=cython.int,
    )
    cdef Way _lay_tiles(self, Gate gate, Stop stop, state, int purse, allowance, int grouped, int groups, bint leaps)
    @cython.locals(doubles=cython.int, rest=cython.int, way=Way)
    cdef Way _fill_groups(self, Gate gate, state, int purse, allowance, int gaps)
    @cython.locals(
        landing=Stop, way=Way, lane=cython.int, runs=cython.int, field=cython.int, at_hand=cython.int,
        color=cython.int, price=cython.int, skipped=cython.int, rest=cython.int,
    )
    cdef Way _lay_a_joker(self, Gate gate, Stop stop, state, int purse, allowance, int grouped, int groups, bint leaps)
    @cython.locals(move=MirrorMove)
    cdef Way _move_mirrors(self, Gate gate, state, int purse, allowance)
    @cython.locals(move=MirrorMove, rest=cython.int, way=Way)
    cdef Way _first_that_works(self, Gate gate, list moves, state, int purse, allowance)
    cdef bint _has_tiles(self, Gate gate, state) except -1


@cython.locals(way=Way)
cdef Way _new_way(step, Way rest, cost)
@cython.locals(way=Way)
cdef Way _nothing_left()
@cython.locals(outcome=Outcome)
cdef Outcome _new_outcome(int purse, allowance, Way way, Outcome earlier)
cdef Outcome _recall(Outcome outcome, int purse, allowance)
cdef int _short_runs(int lane) noexcept
@cython.locals(total=cython.int)
cdef int _spend(int purse, int price) noexcept
cdef object _wide(object number)
