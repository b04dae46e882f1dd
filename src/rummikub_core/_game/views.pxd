from .._tiles.counts cimport size_of

cpdef view_of(state, seat)
