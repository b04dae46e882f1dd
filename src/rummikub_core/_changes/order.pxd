cimport cython

@cython.locals(
    spare=list, places=list, news=list, unplaced=list, rest=list, first=Py_ssize_t, index=Py_ssize_t, other=Py_ssize_t,
)
cpdef list in_old_places(tuple before, after)
@cython.locals(masks=list, index=Py_ssize_t, other=Py_ssize_t)
cdef list _claims(tuple before, list places, list news)
