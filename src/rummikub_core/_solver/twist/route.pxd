cimport cython


@cython.final
cdef class Way:
    cdef readonly object cost
    cdef object step
    cdef Way rest

    @cython.locals(way=Way)
    cpdef list steps(self)


@cython.final
cdef class Outcome:
    cdef int purse
    cdef object allowance
    cdef Way way
    cdef Outcome earlier


@cython.final
cdef class Stop:
    cdef int color, fewest, most, in_later_colors
    cdef bint unwanted
    cdef object weight
    cdef dict outcomes
    cdef Stop above


@cython.final
cdef class Gate:
    cdef int number
    cdef object room
    cdef dict outcomes
    cdef list stops, openings, openings_with_jokers, at_best
    cdef Gate next_gate

    @cython.locals(stop=Stop, later=cython.int, groups=cython.int)
    cdef _link(self)
