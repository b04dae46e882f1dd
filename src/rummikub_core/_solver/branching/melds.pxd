cimport cython

from ..._tiles.counts cimport common, jokers_in, mask_of
from ..budget cimport Budget
from ..walk.grid cimport Grid


@cython.final
cdef class Melds:
    cdef object _box
    cdef Budget _budget
    cdef Grid _grid

    cpdef bint may_make(self, top, tiles, points) except -1
