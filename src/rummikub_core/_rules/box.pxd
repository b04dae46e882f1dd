from .._tiles.codes cimport is_special
from .._tiles.counts cimport bit_at, bit_range, includes

cdef list _SOME_NUMBERS, _SOME_COLORS

cpdef reach_of(colors, highest, bint one_after_highest, kinds, jokers)
cpdef box_of(rules)
