cimport cython

from .._tiles.codes cimport code_in, color_index_of, is_joker, number_of, pin_in, unpinned

cdef object JOKER_CODE, _new_tuple

cpdef reading_of(kind, tuple codes, tuple numbers)
cpdef run_of(faces, numbered)
@cython.locals(codes=tuple)
cpdef group_of(numbered, Py_ssize_t jokers)
