cimport cython

from .._tiles.counts cimport jokers_in, without_jokers
from .._validation.jokers.rules cimport checks_of
from .branching.branches cimport Branch, Splitter, new_branch
from .budget cimport Budget
from .branching.cases cimport Case, TableJoker, all_wild
from .walk.grid cimport Grid
from .branching.guesses cimport Guess
from .branching.melds cimport Melds
from .position cimport Found, Position, Span
from .weights cimport Weights


cdef object JOKER_CODE, NEVER


@cython.final
cdef class Optimizer:
    cdef readonly Position position
    cdef Position _judge
    cdef readonly Weights weights
    cdef readonly Budget budget
    cdef Grid _grid
    cdef object _rules, _open_table, _table_tiles, _floor, _table

    cpdef Found best(self, Span span, floor=*)
    @cython.locals(melds=Melds)
    cdef _search_first_play(self, fewest, most)
    @cython.locals(fewest_jokers=cython.int, most_jokers=cython.int, jokers=cython.int)
    cdef _search(self, fewest, most)
    @cython.locals(branch=Branch, has_rules=cython.bint)
    cdef bint _search_with(self, fewest, most, int rack_jokers) except -1
    @cython.locals(branch=Branch)
    cdef Branch _whole_case(self, Case case, fewest, most, int rack_jokers)
    @cython.locals(branch=Branch, child=Branch)
    cdef bint _settle(self, list unsettled) except -1
    @cython.locals(weights=Weights, guess=Guess, joker=TableJoker, index=cython.int, wild=cython.int)
    cdef _bound(self, Branch branch, floor)
