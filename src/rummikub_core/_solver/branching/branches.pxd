cimport cython

from ..._tiles.counts cimport codes_in, includes, less
from .cases cimport Case
from .guesses cimport Guess
from .pieces cimport Piece, Pieces
from ..walk.strips cimport Lines, Strip


@cython.final
cdef class Branch:
    cdef public Case case
    cdef public Guess guess
    cdef public tuple sets, covered
    cdef public frozenset repeats
    cdef public object rack, fewest, most, uncountable, points, banned
    cdef public int rack_jokers, staying, retrieved, from_rack, top

    @cython.locals(twin=Branch)
    cpdef Branch copy(self)
    cpdef tuple owed(self)
    @cython.locals(child=Branch)
    cpdef Branch with_piece(self, Piece piece)


@cython.locals(branch=Branch)
cpdef Branch new_branch(Case case, rack, int rack_jokers, tuple sets)


@cython.final
cdef class Splitter:
    cdef object _box, _melds
    cdef Case _case
    cdef Lines _lines
    cdef Pieces _pieces
    cdef bint _locks
    cdef set _seen

    @cython.locals(strip=Strip)
    cdef _children(self, Branch branch, Guess guess)
    @cython.locals(piece=Piece)
    cdef bint _looks_legal(self, Branch branch, Strip strip) except -1
