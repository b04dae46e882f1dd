cimport cython


@cython.final
cdef class MirrorMove:
    cdef readonly tuple ahead, behind
    cdef readonly int source, target, price, places
    cdef readonly object change
