cimport cython

from ..budget cimport Budget
from ..walk.search cimport Entry, Memo
from ..walk.strips cimport count_bits
from .blocks cimport Block
from .board cimport Board, Cell, Number

cdef int _MOST_STATES, _STATES_NOT_KEPT, _STEPS_TO_COUNT
cdef object NEVER


@cython.final
cdef class Bound(Entry):
    cdef int breaks
    cdef object cost
    cdef Bound other


@cython.final
cdef class BlockWalk:
    cdef Board board
    cdef Budget budget
    cdef object floor, limit, lowest
    cdef long long broken_runs
    cdef int states
    cdef bint found, finished
    cdef Memo known

    cdef bint search(self, int jokers, int breaks, floor, limit) except -1
    @cython.locals(count=cython.int)
    cdef bint lays_all(self, int jokers, int breaks) except -1
    @cython.locals(blocks=list, block=Block, index=cython.int, found=cython.bint)
    cdef bint _freeing(self, int first, int count, int jokers, int breaks) except -1
    cdef bint _has_hope(self, int place, int jokers) except -1
    cdef bint _gives_up(self, cost) except -1
    cdef _number(self, Number number, int jokers, int breaks, spent)
    @cython.locals(
        first_colors=cython.ulonglong, other_colors=cython.ulonglong, runs=cython.ulonglong, bound=Bound,
        first_bound=Bound,
    )
    cdef _remembering(self, Number number, int jokers, int breaks, spent)
    @cython.locals(number=Number, block=Block)
    cdef int _finish(self, spent) except -1
    cdef int _break_some(self, Block block, Number number, int jokers, int breaks, spent) except -1
    cdef int _loosen(self, Block block, int change) except -1
    cdef int _color(self, Number number, Cell cell, int jokers, int spare, int partners, bint grouping, spent) except -1
    cdef int _ones(
        self, Number number, Cell cell, int fewest, int most, int jokers, int spare, int partners, bint grouping, spent
    ) except -1
    @cython.locals(in_group=cython.bint)
    cdef _runs(
        self, Number number, Cell cell, int fewest, int most, int jokers, int spare, int partners, bint grouping, spent
    )
    cdef int _join_groups(self, Block block, Cell cell, Number number, int jokers, int spare, spent) except -1
    cdef _new_groups(self, Number number, int jokers, int spare, spent)


cdef bint _is_idle(Cell cell, int spare) noexcept
cdef int _most_longs(Cell cell, int breaks, int jokers) noexcept
cdef int _most_runs_through(Cell cell, int breaks) noexcept
cdef void _join(Block group, Cell cell, int change) noexcept
