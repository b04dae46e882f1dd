cpdef require_type(value, kind, what)
cpdef require_int(value, what, lowest=*, highest=*)
cpdef require_bool(value, what)
