from .._tiles.counts cimport size_of

cpdef rack_of(counts)
cpdef read_counts(tiles, what, box=*, colors=*)
