cpdef table_of(tuple sets)
cpdef read_table(table, what, box, colors=*)
cpdef table_in(table, box)
