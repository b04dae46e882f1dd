from ..draft cimport Draft
from .rules cimport checks_of, replacements_at_hand
from .usual cimport first_tracing_passes, joker_sets_only_grew

cpdef tuple check_jokers(before, Draft draft, played, rules, box)
cdef list _rows_with_jokers(tuple sets)
