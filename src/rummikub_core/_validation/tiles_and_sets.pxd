from .._tiles.counts cimport includes

cpdef played_from_rack(before, after, rack)
