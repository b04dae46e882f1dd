cimport cython

from ..._tiles.codes cimport color_index_of, is_joker
from ..._tiles.counts cimport special_jokers_in

cdef object RUN


@cython.final
cdef class Block:
    cdef object old
    cdef bint is_run, breakable, is_stand_in, is_first, is_posed, broken, best_broken
    cdef int first, length, colors, color, end_color, jokers, room, joined, best_joined
    cdef long long bit
    cdef Block next


@cython.final
cdef class TableBlocks:
    cdef int _colors, _places
    cdef bint _wraps, downward
    cdef list every, unbreakable, with_jokers

    @cython.locals(block=Block, codes=tuple, numbers=tuple, code=cython.int, first=cython.int, index=cython.int, jokers=cython.int, colors=cython.int)
    cdef bint _add(self, old) except -1
    @cython.locals(block=Block)
    cdef list _stand_ins(self, old)


cdef Block _new_block(old, bint is_run, int first, int length, int colors)
cpdef bint stays_local(old) except -1
@cython.locals(lean=cython.longlong, value=cython.int)
cdef bint _is_top_light(tuple table, int highest) except -1
