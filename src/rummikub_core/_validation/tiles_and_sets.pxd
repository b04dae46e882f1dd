from .._tiles.counts cimport falls_short, includes

cpdef played_from_rack(before, after, rack)
