cimport cython

from ..._tiles.counts cimport any_of, code_on, codes_in, count_of, pack, without_jokers
from ..._validation.jokers.rules cimport has_left, has_room_for, looks_added_to
from ..budget cimport Budget
from ..walk.grid cimport spot_of
from .cases cimport Case, TableJoker

cdef object GROUP


@cython.final
cdef class Piece:
    cdef readonly object coloring, tiles, counted, spots
    cdef readonly int staying, retrieved, from_rack
    cdef readonly frozenset repeats
    cdef readonly tuple covers


@cython.final
cdef class Pieces:
    cdef readonly bint counts_rack_tiles
    cdef readonly dict repeatable
    cdef object _rules, _box, _countable, _only_on_rack, _stock
    cdef Case _case
    cdef Budget _budget
    cdef int _rack_jokers
    cdef list _olds
    cdef dict _known

    @cython.locals(jokers=cython.int)
    cdef bint _can_have(self, old, int copies) except -1
    cpdef list of(self, reading)
    @cython.locals(joker=TableJoker, index=cython.int)
    cpdef bint has_a_run_to_spare(self, Piece piece) except -1
    @cython.locals(joker=TableJoker)
    cdef list _roles(self, face)
    @cython.locals(
        piece=Piece, spots=object, staying=cython.int, retrieved=cython.int, from_rack=cython.int, role=cython.int, index=Py_ssize_t,
    )
    cdef _add_pieces(self, list pieces, coloring, tuple roles, set seen)
    @cython.locals(joker=TableJoker, index=cython.int, owners=cython.int)
    cdef bint _may_stay(self, coloring, int staying) except -1
    @cython.locals(role=cython.int, index=Py_ssize_t)
    cdef frozenset _repeats(self, coloring, tuple roles)
    cdef list _ways_to_count(self, coloring, tuple roles)
