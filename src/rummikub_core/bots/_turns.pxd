from .._base.guards cimport require_type
from .._table.table cimport table_of

cdef tuple _latest
