cimport cython

cdef long long _STEPS_IN_A_NODE, _MOST_NODES, _STEPS_BETWEEN_PAUSES


@cython.final
cdef class Budget:
    cdef public long long steps
    cdef long long _until_pause

    cpdef count(self, long long nodes, long long steps)
    cpdef spend(self, long long nodes=*)
    cpdef spend_steps(self, long long steps)
    cpdef refill(self, long long nodes)
    @cython.locals(part=Budget)
    cpdef Budget share(self, long long parts)
    cpdef take_back(self, Budget part)
