cpdef bint has_ended(rules, bint went_out, int still_in, int pool_size, int passes, last_turns)
cpdef last_turns_given(rules, int pool_size, still_in)
