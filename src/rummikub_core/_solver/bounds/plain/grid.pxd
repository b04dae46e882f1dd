cimport cython

from ...._tiles.codes cimport code_of, pin_in
from ...._tiles.counts cimport copies_by_code, jokers_in
from ...budget cimport Budget
from ...question cimport Weights
from ..protocol cimport Layout, PlainRows, Row, Supply, spot_of
from .choices cimport (
    every_lane, high_half, high_halves, in_lane, lane_of, low_half, low_halves, paired, sum_of_lanes, tally_of_misses,
    where_not_zero, word,
)
from .search cimport Column, ColumnSearch, State, column_tag

cdef int MIN_SET_SIZE, _FIRST_CODE, _CODES_IN_A_COLOR, _JOKER_PULL
cdef object NEVER, RUN, JOKER_CODE
cdef word ANYWHERE, BANNED, UNWANTED, _NOT_IN_GROUPS


@cython.final
@cython.no_gc
cdef class PlainWalk:
    cdef object _hints
    cdef PlainRows _rows
    cdef Weights _weights
    cdef ColumnSearch _search
    cdef bint _downward
    cdef int _colors, _highest, _first_step
    cdef State _start

    @cython.locals(cells=list, column=Column, first=cython.int, last=cython.int, step=cython.int)
    cpdef cost(self, Supply supply, lowest, limit)
    @cython.locals(rows=list, state=State, step=cython.int, color=cython.int)
    cpdef Layout layout(self)
    @cython.locals(
        cells=list, first=word, second=word, third=word, fourth=word, fifth=word, copies=word, index=cython.int,
        points=cython.int,
    )
    cdef int points_at_most(self, tiles) except -1
    @cython.locals(lanes=bytes, cells=word, index=cython.int, color=cython.int)
    cdef list _cells(self, fewest, most)
    cdef int _number(self, int step) noexcept
    @cython.locals(cells=word, lean=cython.int, index=cython.int, tiles=cython.int)
    cdef bint _is_easier_from_the_top(self, list every) except -1
    @cython.locals(flags=word, tag=word, known=Column, column=Column, third=Column)
    cdef Column _column(self, int step, word cells, banned, Column following)
    @cython.locals(flags=word, color=cython.int)
    cdef word _bans(self, banned, int number) except? 1
    @cython.locals(weights=list, alike=cython.bint, cell=word, color=cython.int)
    cdef _weigh(self, Column column, int number)
    @cython.locals(
        starts=list, jokers=list, state=State, step=cython.int, oldest=cython.int, lane=word, width=cython.int,
        index=cython.int,
    )
    cdef _add_runs(self, list rows, int color)
    @cython.locals(first=cython.int, last=cython.int, row=Row)
    cdef _add_run(self, list rows, int color, int start, int stop, int index, list jokers)


@cython.locals(fourth=word, fifth=word, stranded=word, tally=word, cell=word, color=cython.int)
cdef _cost_of_stranded(Column first, Column second, Column third, int colors)
@cython.locals(colors=cython.int)
cdef word _fitting(word first, word second, word third, word fourth, word fifth) noexcept
cdef word _present(word cells) noexcept
