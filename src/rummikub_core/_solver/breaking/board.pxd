cimport cython

from ..._tiles.codes cimport code_of
from ..walk.strips cimport Lines, count_bits, lowest_bit
from ..weights cimport Weights
from .blocks cimport Block, TableBlocks

cdef int MAX_HIGHEST, MIN_SET_SIZE
cdef tuple CODES
cdef dict _idle_numbers


@cython.final
cdef class Cell:
    cdef int color, code, due, optional, starts, ends, in_groups, ones, twos, longs
    cdef int tiles, jokers, least, left, best_tiles, best_jokers, best_grouped
    cdef Cell beside, above
    cdef object weight


@cython.final
cdef class Number:
    cdef int number, due, present, starts, ends, joinable, groups, breaks, stranded
    cdef long long crossing
    cdef Number following
    cdef Cell first_cell
    cdef Block first_block

    cdef inline Cell cell(self, int color)
    @cython.locals(bit=cython.int)
    cdef inline void note(self, Cell cell) noexcept


@cython.final
cdef class Board:
    cdef object box, _fewest, _most
    cdef int colors, places
    cdef bint wraps, downward, is_intact
    cdef list numbers, blocks
    cdef TableBlocks table
    cdef Lines lines
    cdef tuple _shape, _olds
    cdef Weights _weights

    @cython.locals(number=Number, beside=Cell, code=cython.int)
    cdef list _new_numbers(self)
    cdef inline Number number(self, Py_ssize_t place)
    cdef int pose(self, tuple olds, fewest, most, Weights weights) except -1
    @cython.locals(number=Number, block=Block)
    cdef int _clear(self) except -1
    @cython.locals(number=Number, place=cython.int)
    cdef int _give_bits(self) except -1
    @cython.locals(dues=bytes, allowed=bytes, place=cython.int, due=cython.int, at_most=cython.int)
    cdef int _supply(self, fewest, most, Weights weights) except -1
    @cython.locals(block=Block, index=Py_ssize_t, is_wanted=cython.bint)
    cdef int _lay_out(self, tuple olds) except -1
    cdef int _count_in(self, Block block, int change) except -1
    @cython.locals(number=Number, block=Block)
    cdef int _chain(self, list blocks) except -1
    @cython.locals(place=cython.int)
    cdef int loosen(self, Block block, int change) except -1
    @cython.locals(stranded=cython.int, helped=cython.longlong, alone=cython.int, place=cython.int)
    cdef bint can_help_stranded(self, int start, int jokers) except -1
    @cython.locals(beyond=cython.int, below=cython.int)
    cdef int _fitting(self, int place) except -1
