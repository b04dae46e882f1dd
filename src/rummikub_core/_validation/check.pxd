cimport cython

from .._base.guards cimport require_bool
from .._rules.box cimport box_of
from .._table.rack cimport rack_of, read_counts
from .._table.table cimport read_table
from .draft cimport Draft, read_draft
from .initial_meld cimport may_use_table
from .jokers.check cimport check_jokers
from .tiles_and_sets cimport played_from_rack

cpdef tuple read_position(before, rack, melded, box)
cpdef judge_built_in(before, Draft draft, rack, melded, rules, box)
@cython.locals(draft=Draft)
cpdef legal_table(before, after, rack, melded, rules, box)
cdef tuple _later_stages(before, Draft draft, played, melded, rules, box)
