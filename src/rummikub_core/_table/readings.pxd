cimport cython

from .._tiles.codes cimport code_in, color_index_of, is_joker, mark_on, number_of, pin_in, unpinned

cdef object JOKER_CODE, _new_tuple

cpdef reading_of(kind, tuple codes, tuple numbers)
cpdef run_of(faces, numbered)
@cython.locals(codes=tuple)
cpdef group_of(numbered, Py_ssize_t jokers)
cpdef tuple with_pins(reading)
cpdef bint lies_as(tuple marks, reading) except -1
