from .pairing cimport likely_pairs, pair_first

cpdef list in_old_places(tuple before, after)
