cimport cython

from ..._tiles.counts cimport any_of, count_of, jokers_in, only_jokers, pack, special_jokers_in, without_jokers
from ..budget cimport Budget
from ..position cimport Found, Position, Span
from ..walk.strips cimport count_bits
from ..weights cimport Weights
from .blocks cimport Block
from .board cimport Board
from .layout cimport Layout
from .partial cimport Partial
from ..._changes.order cimport in_old_places
from .walk cimport BlockWalk

cdef int _NODES_FOR_A_BRANCH, _NODES_FOR_A_TABLE
cdef object JOKER_CODE, NEVER


@cython.final
cdef class BreakingSearch:
    cdef readonly Position position
    cdef readonly Found best_so_far
    cdef readonly Weights weights
    cdef readonly Budget budget
    cdef public int breaks
    cdef public bint tidy
    cdef public tuple only
    cdef Board _board
    cdef BlockWalk _walk
    cdef object _floor, _most, _splits
    cdef list _waiting
    cdef long long _queued
    cdef bint _is_usual

    @cython.locals(partial=Partial)
    cpdef Found best(self, Span span, floor=*)
    @cython.locals(wild=cython.int, layout=Layout, block=Block)
    cdef at_first_sight(self, played)
    cdef _bound(self, Partial partial, bound)
    cdef _ceiling(self, Partial partial)
    cpdef bint _has_hope(self, Partial partial) except -1
    cdef _try(self, Partial partial, Layout layout, value)
    cdef _table_of(self, tuple fixed, Layout layout)
    @cython.locals(fewer=Layout, block=Block, spared=Block, needed=Py_ssize_t)
    cdef Layout _touching_fewer(self, Layout layout, loose, int wild)
    cdef _splitter(self)
    cdef _queue(self, bound, children)


cdef int _pose(Board board, Partial partial, Weights weights) except -1
cdef int _wild_jokers(Partial partial) except -1
cdef _accepted(Position position, sets, breaks)
