cimport cython

from ..._tiles.codes cimport code_in, pin_in
from ..._tiles.counts cimport any_of, code_on, codes_in, count_of, includes, jokers_in, less, mask_of, only_jokers, pack
from ..._validation.jokers.rules cimport checks_of, has_left, has_room_for, looks_added_to, replacement, sets_including
from ..bounds.protocol cimport spot_of
from ..budget cimport Budget
from ..question cimport Position

cdef tuple BIT, ONE
cdef object NOTHING, GROUP


@cython.final
@cython.no_gc
cdef class Stayer:
    cdef readonly object owner, home, code


@cython.final
@cython.no_gc
cdef class Case:
    cdef readonly tuple broken, staying
    cdef readonly object freed, retrieved, unruled, replacements, claimed

    @cython.locals(stayer=Stayer)
    cpdef faces_of(self, int staying)
    @cython.locals(index=cython.int)
    cpdef list stayers(self, int staying)


@cython.locals(case=Case)
cpdef cases_of(Position position, tuple broken, freed, rack, Budget budget)
cdef list _options(owner, old, stock, Position position)


@cython.final
@cython.no_gc
cdef class Roles:
    cdef readonly int staying
    cdef public object retrieved, rack_jokers, spots, counted
    cdef readonly frozenset repeats


@cython.final
cdef class JokerRules:
    cdef readonly bint counts_rack_tiles
    cdef readonly list together
    cdef Position _position
    cdef Case _case
    cdef Budget _budget
    cdef tuple _kept
    cdef object _checks, _colors, _rack_jokers, _stock, _countable, _only_on_rack, _single, _reach
    cdef dict _known
    cdef list _homes, _olds, _repeatable

    cpdef tuple colorings(self, whole)
    @cython.locals(spare=cython.int)
    cdef bint _can_repeat(self, old) except -1
    cpdef list roles(self, new, tuple held)
    @cython.locals(stayer=Stayer)
    cdef list _choices(self, new, mark, face)
    @cython.locals(roles=Roles, counting=Roles, index=Py_ssize_t, role=cython.int)
    cdef _add_roles(self, list found, new, tuple jokers, tuple chosen, set seen)
    @cython.locals(countable=cython.int)
    cpdef bint lacks_rack_tiles(self, tuple codes, int wild, staying, rack_jokers) except -1
    cdef bint _may_stay(self, new, int staying) except -1
    cpdef bint has_a_run_to_spare(self, new, tuple held, Roles roles) except -1
