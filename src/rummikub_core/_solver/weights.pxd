cimport cython

from .._tiles.counts cimport items_of, size_of


@cython.final
cdef class Weights:
    cdef readonly object usual
    cdef public bint going_out_is_best
    cdef readonly dict by_code, penalties

    cpdef of_code(self, code)
    cpdef of_counts(self, counts)
    cpdef most_within(self, fewest, most)


cpdef Weights weights_of(objective, rack, rules)
