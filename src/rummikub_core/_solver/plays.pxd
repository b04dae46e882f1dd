cimport cython

from .._tiles.counts cimport count_of, includes, items_of, less
from .budget cimport Budget
from .dispatch cimport optimizer_for
from .position cimport Found, Position, Span
from .weights cimport Weights

cpdef search_for(Position position, Weights weights, Budget budget, breaks)
@cython.locals(found=Found)
cpdef tuple best_play(Position position, Weights weights, Span span, breaks, max_nodes)
@cython.locals(found=Found)
cdef Found _best_of(optimizer, Weights weights, Span span)
