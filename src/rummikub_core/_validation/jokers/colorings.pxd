from ..._tiles.codes cimport code_of
from ..._tiles.counts cimport any_of, codes_in, special_jokers_in

cdef tuple BIT
cdef object GROUP

cpdef faces_of(sets, colors)
