cimport cython

from .._rules.box cimport reach_of
from .._tiles.codes cimport code_of, color_index_of, is_joker, pinned, unpinned
from .._tiles.counts cimport special_jokers_in

cdef tuple BIT, ONE, TILES
cdef object RUN, HOUSE, EMPTY_MASK, NOTHING, MIRROR_CODE

@cython.locals(
    codes=tuple, numbers=tuple, faces=tuple, tiles=list, all_pinned=list, jokers=list, ends_in_one=cython.bint,
    place=Py_ssize_t, code=cython.int, number=cython.int, value=cython.int, highest=cython.int, colors=cython.int,
)
cdef _new_set(reading)
@cython.locals(last=cython.int, code=cython.int)
cdef int _last_code(tuple codes) except -1
@cython.locals(faces=list, color=cython.int)
cdef tuple _plain_faces(kind, tuple codes, tuple numbers)
@cython.locals(codes=tuple, lone_tile=cython.bint)
cdef bint _needs_pins(reading, Py_ssize_t jokers, bint ends_in_one) except -1
cpdef tuple sets_of(tuple marks, box)
