cimport cython

from ..._tiles.codes cimport code_of, is_joker, number_of

cdef object GROUP, RUN


@cython.final
@cython.no_gc
cdef class Supply:
    cdef readonly object fewest, most, jokers, banned
    cdef readonly tuple kept
    cdef readonly int breaks


@cython.final
@cython.no_gc
cdef class Row:
    cdef readonly object kind
    cdef readonly tuple codes, numbers, held
    cdef readonly int jokers
    cdef public object set


@cython.final
@cython.no_gc
cdef class Layout:
    cdef readonly list rows, untouched, broken


cpdef spot_of(face, bint in_group)


@cython.final
cdef class PlainRows:
    cdef object _box
    cdef dict _rows

    cpdef Row run(self, int color, int low, int high)
    @cython.locals(groups=cython.int, count=cython.int, color=cython.int, group=cython.int, dealt=cython.int, colors=cython.int)
    cpdef add_groups(self, list rows, int number, list copies)
    cdef Row _group(self, int number, int colors)
