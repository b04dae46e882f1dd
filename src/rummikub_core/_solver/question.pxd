cimport cython

from .._table.table cimport table_of
from .._tiles.counts cimport items_of, size_of
from .._validation.check cimport legal_table
from .._validation.initial_meld cimport may_use_table


@cython.final
@cython.no_gc
cdef class Position:
    cdef readonly object table, rack, rules, box
    cdef readonly bint melded, table_is_closed

    cpdef Position with_table(self, table)
    cpdef Position as_melded(self)
    cpdef accept(self, sets)
    cpdef played(self, after)


@cython.final
@cython.no_gc
cdef class Span:
    cdef readonly object fewest, most


@cython.final
@cython.no_gc
cdef class Found:
    cdef readonly object value, table


@cython.final
cdef class Weights:
    cdef readonly object usual
    cdef public bint going_out_is_best
    cdef readonly dict by_code, penalties

    cpdef of_code(self, code)
    cpdef of_counts(self, counts)
    cpdef at_stake(self, counts)
    cpdef most_within(self, fewest, most)


cpdef Weights weights_of(objective, rack, rules)
