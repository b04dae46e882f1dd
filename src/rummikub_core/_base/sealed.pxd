cdef extern from "Python.h":
    object _new "PyType_GenericAlloc" (type kind, Py_ssize_t items)
    int _set_field "PyObject_GenericSetAttr" (object value, object name, object field) except -1

cdef dict _FIELDS
