cimport cython

from ..._tiles.codes cimport code_of, number_of

cdef object GROUP


@cython.final
cdef class Supply:
    cdef readonly object fewest, most, jokers, banned
    cdef readonly tuple kept
    cdef readonly int breaks


@cython.final
cdef class Row:
    cdef readonly object kind
    cdef readonly tuple codes, numbers, held


@cython.final
cdef class Layout:
    cdef readonly list rows, untouched, broken


cpdef spot_of(face, bint in_group)
@cython.locals(groups=cython.int, color=cython.int, group=cython.int)
cpdef add_groups(list rows, int number, list copies)
