cimport cython

from .._tiles.counts cimport includes

cpdef bint is_whole_in(old, new) except -1
@cython.locals(index=Py_ssize_t)
cpdef pair_equal(before, after)
@cython.locals(news=list, ranked=list)
cpdef list by_likeness(before, after, equal)
cpdef list likely_pairs(before, after)
cpdef dict pair_first(pairs)
