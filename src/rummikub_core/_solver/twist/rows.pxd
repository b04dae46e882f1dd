cimport cython


@cython.final
cdef class TileStep:
    cdef readonly int number, color, in_runs, in_groups


@cython.final
cdef class JokerStep:
    cdef readonly int number, color, joker, next_color


@cython.final
cdef class GroupStep:
    cdef readonly int number, doubles


@cython.final
cdef class MirrorStep:
    cdef readonly int number
    cdef readonly object move
