cimport cython

from .._table.sets cimport sets_of
from .._table.table cimport table_of


@cython.final
cdef class Draft:
    cdef readonly tuple sets
    cdef readonly object counts, table, typed, choices, given_as_sets

    cpdef read_as(self, tuple sets)
    cpdef Draft against(self, before)


cpdef Draft read_draft(after, box)
