from ..._tiles.counts cimport any_of, codes_in, count_of

cdef object _FREE, _BY_RACK, GROUP

cpdef checks_of(rules)
cpdef replacement(old, face, rules)
cpdef bint replaces_from_rack(rules) except -1
cpdef replacements_at_hand(on_table, rules)
cpdef bint has_room_for(old, new) except -1
cpdef bint has_left(old, new) except -1
cpdef list looks_added_to(olds, new, face)
cpdef long sets_including(old, sets) except -1
cpdef newness(new, face, before, after)
cpdef tuple demand_to_retrieve(olds, place, rules)
