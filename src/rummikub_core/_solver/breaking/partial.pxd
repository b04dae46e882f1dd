cimport cython

from ..._tiles.codes cimport code_in, color_index_of, mark_on, number_of, pinned, unpinned
from ..._tiles.counts cimport count_of
from ..budget cimport Budget
from .blocks cimport stays_local

cdef object NOTHING, NO_REPEATS


@cython.final
cdef class Partial:
    cdef public tuple sets, olds, staying, spot, held
    cdef public object fewest, most, offered, freed, repeats, owed
    cdef public int breaks

    @cython.locals(other=Partial)
    cpdef Partial copy(self)
    @cython.locals(other=Partial)
    cpdef Partial breaking(self, int index)
    @cython.locals(other=Partial)
    cdef Partial _without(self, int index)
    @cython.locals(codes=tuple, numbers=tuple)
    cpdef list taking(self, code, number, kind)
    cdef Partial _less(self, due, taken)


@cython.final
cdef class Beginning:
    cdef readonly tuple marks, faces
    cdef readonly Partial left
    cdef readonly int cut
    cdef public int unmirrored


@cython.final
cdef class SetMaker:
    cdef object _box, _glued
    cdef Budget _budget
    cdef bint _has_double, _has_change, _has_mirror

    cdef list _longer(self, Beginning row, kind, int start, int color)
    cdef list _next_in_run(self, Beginning row, int start, int first_color)
    cdef list _next_in_group(self, Beginning row, int start)
    cdef list _standing_for(self, face, seconds)
