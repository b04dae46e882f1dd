cimport cython

from ..._tiles.codes cimport number_of, pin_in
from ..budget cimport Budget
from .choices cimport tally_of_misses, word
from .strips cimport Lines, Strip, count_bits, lowest_bit, strip_of
from .search cimport Column, State, Walk
from ..weights cimport Weights

cdef int MIN_SET_SIZE, _FIRST_CODE, _CODES_IN_A_COLOR, _JOKER_PULL
cdef object NEVER
cdef word ANYWHERE, BANNED, HIGH_ONE, LOW_ONE, UNWANTED, _EVERY_LANE, _NOT_IN_GROUPS


cpdef spot_of(face, bint in_group)


@cython.final
cdef class Grid:
    cdef Lines lines
    cdef Weights _weights
    cdef Budget _budget
    cdef Walk _walk
    cdef object _hints
    cdef bint _downward
    cdef int _first_row
    cdef State _start

    @cython.locals(lines=Lines, supply=list, column=Column, first=cython.int, last=cython.int, row=cython.int)
    cpdef cost(self, fewest, most, int jokers, limit, banned=*)
    @cython.locals(strips=list, state=State, row=cython.int, color=cython.int)
    cdef list strips(self)
    @cython.locals(
        supply=list, first=word, second=word, third=word, fourth=word, fifth=word, cells=word, copies=word,
        place=cython.int, points=cython.int,
    )
    cdef int points_at_most(self, tiles) except -1
    @cython.locals(
        every=bytes, cells=word, colors=cython.int, stride=cython.int, number=cython.int, first=cython.int,
        color=cython.int,
    )
    cdef list _supply(self, fewest, most)

    cdef int _place(self, int row) noexcept
    cdef int _number(self, int row) except -1
    @cython.locals(cells=word, highest=cython.int, lean=cython.int, place=cython.int, tiles=cython.int)
    cdef bint _is_easier_from_the_top(self, list supply) except -1
    @cython.locals(flags=word, tag=word, known=Column, column=Column, third=Column, color=cython.int)
    cdef Column _column(self, int row, word cells, banned, Column following)
    @cython.locals(flags=word, color=cython.int)
    cdef word _bans(self, banned, int number) except? 1
    @cython.locals(weights=list, alike=cython.bint, cell=word, color=cython.int)
    cdef _weigh(self, Column column, int number)
    @cython.locals(
        state=State, run=Strip, place=word, first=Py_ssize_t, oldest=Py_ssize_t, index=Py_ssize_t,
        row=cython.int, lane=cython.int, width=cython.int, jokers=cython.int,
    )
    cdef _add_runs(self, list strips, int color)
    @cython.locals(joker=word)
    cdef _open_circle(self, list strips, Strip circle)


@cython.locals(fourth=word, fifth=word, stranded=word, tally=word, cell=word, color=cython.int)
cdef _cost_of_stranded(Column first, Column second, Column third)
@cython.locals(colors=cython.int)
cdef word _fitting(word first, word second, word third, word fourth, word fifth) noexcept
cdef word _present(word lanes) noexcept
