cimport cython

from ...budget cimport Budget
from .choices cimport Choice, Grouping, choices_for, groupings_for, jokers_spent, misses_in, misses_of, word

cdef int _BATCH, _CROWDED, _FLAWLESS, _FIRST_BITS, _NEXT_LANE
cdef word _PLENTY, _A_COLUMN, NEEDED, _STIR, _WORD
cdef object NEVER
cdef Choice _NO_MORE
cdef list _idle_visits


@cython.no_gc
cdef class Entry:
    cdef word first, second, tag


@cython.final
@cython.no_gc
cdef class Memo:
    cdef list _places
    cdef long long size
    cdef int _shift

    cdef Py_ssize_t _first_place(self, word first, word second, word tag) noexcept
    @cython.locals(entry=Entry, place=Py_ssize_t)
    cdef Entry find(self, word first, word second, word tag)
    @cython.locals(places=list, moving=Entry)
    cdef add(self, Entry entry, word first, word second, word tag)
    @cython.locals(place=Py_ssize_t)
    cdef _place(self, Entry entry)


@cython.final
@cython.no_gc
cdef class Column(Entry):
    cdef word cells, present, near, flags, states_tag
    cdef long long states
    cdef bint jokers_in_groups, has_bans
    cdef Column following
    cdef object unit, stranded
    cdef list weights

    @cython.locals(cost=object, color=cython.int)
    cdef object price(self, word tally)


cpdef word column_tag(word step, Column following) noexcept


@cython.final
@cython.no_gc
cdef class State(Entry):
    cdef object cost
    cdef bint exact
    cdef word runs, grouped
    cdef State following


@cython.final
cdef class Move:
    cdef word runs, grouped, shorts, longs, tally
    cdef int rank
    cdef Move other


@cython.final
cdef class Undecided:
    cdef Choice choices
    cdef word lane
    cdef Undecided before, following


@cython.final
cdef class Visit:
    cdef Column column
    cdef State state
    cdef word jokers
    cdef object limit, floor, bound
    cdef bint solved
    cdef Undecided undecided
    cdef Move moves, unused
    cdef int ranks, steps
    cdef Visit deeper


@cython.final
@cython.no_gc
cdef class ColumnSearch:
    cdef Budget _budget
    cdef Memo memo
    cdef int _colors

    @cython.locals(column=Column)
    cdef Column new_column(self, word cells, word flags, word tag, Column following)
    @cython.locals(visit=Visit)
    cdef State start(self, Column column, word jokers, limit)
    @cython.locals(state=State, ideal=State, tag=word, floor=object)
    cdef State _reach(self, Visit visit, Column column, word shorts, word longs, word jokers, limit)
    @cython.locals(
        column=Column, choice=Choice, last=Undecided, unused=Undecided, color=cython.int, jokers=word,
        lane=word, supply=word, near=word, flags=word, cells=word, runs=word, shorts=word, longs=word, tally=word,
    )
    cdef bint _list_all_moves(self, Visit visit, word open_shorts, word open_longs) except -1
    @cython.locals(
        choice=Choice, total=word, lane=word, new_cells=word, new_runs=word, new_shorts=word, new_longs=word,
    )
    cdef bint _list_moves(
        self, Visit visit, Undecided color, word cells, word runs, word shorts, word longs, word tally
    ) except -1
    @cython.locals(
        column=Column, following=Column, state=State, after=State, move=Move, waiting=Move, unused=Move, jokers=word,
        rank=cython.int,
    )
    cdef bint _try_moves(self, Visit visit, int ranks) except -1


@cython.locals(grouping=Grouping, move=Move, whole=word, most_jokers=word)
cdef int _list_groupings(Visit visit, word cells, word runs, word shorts, word longs, word tally) except -1
cdef int _rank(word misses, word jokers) noexcept
cdef int _lowest_bit(int bits) noexcept
