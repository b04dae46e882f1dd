cimport cython

from ..._tiles.counts cimport count_of, includes, jokers_in, only_jokers, pack_tiles, special_jokers_in, without_jokers
from ..bounds.plain.grid cimport PlainWalk
from ..bounds.protocol cimport Layout, Row, Supply
from ..budget cimport Budget
from ..question cimport Found, Position, Span, Weights
from .branch cimport Branch, root_of
from .guess cimport Guess
from .jokers cimport cases_of

cdef object NEVER, NOTHING


@cython.final
cdef class Search:
    cdef readonly Position position
    cdef readonly Weights weights
    cdef readonly Budget budget
    cdef readonly object breaks
    cdef readonly int breaks_needed
    cdef public bint tidy
    cdef readonly Found best_so_far
    cdef object _floor, _general
    cdef PlainWalk _plain
    cdef bint _is_plain_box
    cdef Guess _guess
    cdef list _waiting
    cdef long long _queued

    @cython.locals(unlimited=Found, breaks=cython.int)
    cpdef Found best(self, Span span, floor=*)
    @cython.locals(walk=PlainWalk)
    cdef bint _holds_a_meld(self, tiles) except -1
    cdef _search(self, fewest, most, int breaks)
    cdef list _jokers_to_leave_out(self, optional)
    cdef bint _is_outdone(self, left_out, list bounds) except -1
    cdef _branch_and_bound(self, list roots)
    cdef _queue(self, bound, rules, source)
    cdef _queue_split(self, value, Branch branch, Guess guess, rules)
    cpdef bint _has_hope(self, floor, Branch branch) except -1
    cdef _ceiling(self, Branch branch, Supply supply)
    @cython.locals(guess=Guess)
    cdef _bound(self, Branch branch, at_most, floor)
    cdef _cost(self, Supply supply, lowest, limit)
    cdef bint _is_plain(self, Supply supply) except -1
    cdef PlainWalk _plain_walk(self)
    cdef _walk_for(self, Supply supply)


cdef bint _is_new(Branch branch, set seen) except -1
cdef Supply _all_broken(Supply supply)
cdef tuple _parted(tuple sets, tuple indexes)
@cython.locals(layout=Layout, fewer=Layout, needed=Py_ssize_t)
cdef Layout _touching_fewer(walk, Supply supply)
@cython.locals(row=Row, held=list, index=Py_ssize_t)
cdef tuple _grown(tuple kept, Layout layout)
