from .._base.guards cimport require_int
from .._rules.box cimport box_of
from .._table.rack cimport rack_of, read_counts
from .._tiles.counts cimport includes
from .._validation.check cimport read_position
from .question cimport Position, Span, Weights, weights_of

cpdef tuple _read_question(table, rack, melded, rules, must_play)
cdef _breaks(Position position, max_broken)
cdef _nodes(max_nodes)
cdef _solution(Position position, after, optimal, bint tidy, max_nodes)
