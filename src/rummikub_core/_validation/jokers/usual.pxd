cimport cython

from ..._changes.pairing cimport is_whole_in
from ..._tiles.counts cimport includes
from .rules cimport demand_to_retrieve, has_left, has_room_for, newness

cpdef bint joker_sets_only_grew(before, after) except -1
cpdef bint first_tracing_passes(before, after, played, replacements, checks, rules) except -1
@cython.locals(count=Py_ssize_t, place=Py_ssize_t)
cdef list _jokers_of(table)
cdef bint _can_stay(tuple olds, Py_ssize_t place, tuple news, Py_ssize_t new_place, before, after, checks) except -1
cdef bint _keeps_colors(old, new) except -1
