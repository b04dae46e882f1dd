from .._base.guards cimport require_int
from .._table.rack cimport rack_of
from .._tiles.counts cimport pack_tiles
from .endings cimport has_ended, last_turns_given
from .moves cimport as_logged, require_move, table_after
from .views cimport view_of

cdef _settled(rules, table, tuple racks, tuple pool, melded, current, passes, frozenset resigned, tuple log, last_turns)
cdef tuple _replaced(tuple values, Py_ssize_t seat, value)
