cdef int _PIN, _FIRST, _IN_A_COLOR
cdef tuple _CODES

cpdef code_of(int color_index, int number)
cpdef int color_index_of(int code)
cpdef int number_of(int code)
cpdef bint is_joker(int code)
cpdef bint is_special(int code)
cpdef int pinned(int code, int number)
cpdef int mark_on(int code, int number)
cpdef code_in(int mark)
cpdef int pin_in(int mark)
cpdef tuple unpinned(marks)
