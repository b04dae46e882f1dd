cdef tuple _texts_of_set(found)
cpdef require_move(move, what)
cpdef table_after(play)
