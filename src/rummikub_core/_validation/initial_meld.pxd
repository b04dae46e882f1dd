from .._changes.pairing cimport pair_equal
from .._tiles.counts cimport includes

cpdef bint may_use_table(bint melded, rules) except -1
