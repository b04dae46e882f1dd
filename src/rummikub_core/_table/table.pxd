cpdef table_of(tuple sets)
cpdef read_table(table, what, box, colors=*)
