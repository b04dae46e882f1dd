cimport cython

from .._table.sets cimport sets_of
from .._table.table cimport table_of


@cython.final
cdef class Draft:
    cdef readonly tuple sets
    cdef readonly object counts, table, typed

    cpdef read_as(self, tuple sets)
    cpdef tuple readings(self, Py_ssize_t row, box)


cpdef Draft read_draft(after, box)
