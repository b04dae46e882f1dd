cimport cython

from ..._tiles.codes cimport color_index_of, number_of
from ..._tiles.counts cimport code_on, codes_in, includes, less, pack
from ..._validation.jokers.rules cimport replacement, replacements_at_hand
from ..budget cimport Budget


@cython.final
cdef class TableJoker:
    cdef readonly int owner, color, number
    cdef readonly object coloring, face, code, tile, price


@cython.final
cdef class Case:
    cdef readonly list colorings, staying
    cdef readonly int retrieved
    cdef readonly object replacements


cdef tuple _latest

cpdef Case all_wild(int table_jokers)
cdef list _jokers_of(tuple sets, rules)
@cython.locals(jokers=list, joker=TableJoker, index=cython.int)
cdef Case _case(tuple chosen, tuple taken, at_hand)
