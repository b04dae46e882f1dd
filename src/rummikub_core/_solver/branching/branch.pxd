cimport cython

from ..._tiles.counts cimport count_of, includes, items_of, less, only_jokers, without_jokers
from ..bounds.protocol cimport Supply
from .jokers cimport Case, Roles

cdef object NOTHING, NO_REPEATS


@cython.final
@cython.no_gc
cdef class Branch:
    cdef readonly Case case
    cdef readonly tuple sets, kept
    cdef readonly int breaks, staying
    cdef public object fewest, most, banned
    cdef readonly object freed, laid, claimed, retrieved, rack_jokers
    cdef readonly frozenset repeats

    @cython.locals(twin=Branch)
    cpdef Branch copy(self)
    cpdef due(self)
    cpdef loose(self)
    cpdef Supply supply(self)
    cpdef Branch playing(self, tiles)
    cpdef Branch breaking(self, old)
    cpdef list fixing(self, new, tuple held, Roles roles)
    @cython.locals(way=Branch)
    cpdef list without(self, tiles, tuple held)
    cdef list _laying(self, tiles, tuple held)
    cdef list _supplying(self, list codes)


@cython.locals(root=Branch)
cpdef Branch root_of(Case case, fewest, most, tuple sets, tuple kept, int breaks)
cdef tuple _without(tuple sets, old)
