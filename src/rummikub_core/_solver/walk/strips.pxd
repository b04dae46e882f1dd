cimport cython

from ..._table.readings cimport group_of, run_of
from ..._tiles.codes cimport code_of
from .choices cimport word

cdef int MIN_SET_SIZE


@cython.final
cdef class Strip:
    cdef bint is_run
    cdef int line, stayers
    cdef word places, jokers, wild

    cdef Strip with_places(self, word places, word jokers)


@cython.locals(strip=Strip)
cpdef Strip strip_of(bint is_run, int line, word places, word jokers)
@cython.locals(count=cython.int)
cpdef int count_bits(word bits) noexcept
cpdef word lowest_bit(word bits) noexcept
@cython.locals(size=cython.int, first=word, joker=word, border=word, low=word, high=word)
cpdef cut_around_jokers(Strip strip, list pieces)


@cython.final
cdef class Lines:
    cdef object box
    cdef int colors, highest, length, most_jokers
    cdef bytes numbers
    cdef word ends
    cdef dict _sets

    @cython.locals(codes=tuple, place=cython.int, color=cython.int)
    cdef list faces(self, Strip strip, word places)
    @cython.locals(tiles=word)
    cdef word place_of(self, Strip strip, int color, int number) noexcept
    @cython.locals(longest=cython.int)
    cdef bint has_room(self, Strip strip) noexcept
    @cython.locals(first=word, place=word)
    cdef Strip with_a_joker(self, Strip strip)
    @cython.locals(new=Strip, last=word, keep=cython.int, _=cython.int)
    cdef list split_off(self, Strip strip, int jokers)
    @cython.locals(
        group=Strip, first=Py_ssize_t, index=Py_ssize_t,
        count=cython.int, copies=cython.int, dealt=cython.int, color=cython.int, _=cython.int,
    )
    cdef deal_groups(self, list strips, int number, word grouped)
    cdef bint is_circle(self, Strip strip) noexcept
    cdef object set_of(self, Strip strip)
