from .._base.guards cimport require_bool

cpdef bint has_one_numbered_tile(found)
cpdef require_move(move, what)
cpdef table_after(play)
cpdef as_logged(play, table)
