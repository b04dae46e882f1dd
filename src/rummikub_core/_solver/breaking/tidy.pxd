from ..._tiles.counts cimport size_of
from ..budget cimport Budget
from ..position cimport Position, Span
from .search cimport BreakingSearch

cpdef tidied(Position position, after, Budget budget)
cdef _tidiest(BreakingSearch search, played)
cdef BreakingSearch _search(Position position, Budget budget, int breaks)
