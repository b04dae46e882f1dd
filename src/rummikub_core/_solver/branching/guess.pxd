cimport cython

from ..._table.readings cimport reading_of
from ..._tiles.codes cimport is_joker, is_special, mark_on
from ..._tiles.counts cimport items_of, mask_of, only_jokers, pack
from ..bounds.protocol cimport Layout, Row
from ..question cimport Position
from .branch cimport Branch
from .jokers cimport Stayer

cdef int MIN_SET_SIZE
cdef object RUN, GROUP, HOUSE, JOKER_CODE, MIRROR_CODE
cdef tuple ONE


@cython.final
@cython.no_gc
cdef class Guess:
    cdef Position _position
    cdef Branch _branch
    cdef object _box
    cdef readonly list rows, untouched, stayers, spare, sets
    cdef readonly Stayer homeless
    cdef readonly Row misfit

    @cython.locals(row=Row, rows=list)
    cpdef table(self)
    @cython.locals(row=Row)
    cdef _accepted(self, list rows, list untouched)
    cpdef set_of(self, Row row)
    @cython.locals(row=Row, index=cython.int, best=cython.int, most=cython.int, familiar=cython.int, home=tuple)
    cdef bint _put_back(self, Stayer stayer) except -1
    @cython.locals(row=Row, index=cython.int, highest=Py_ssize_t, doubtful=list)
    cdef bint _complete_rows(self) except -1
    @cython.locals(lacking=cython.int, before=cython.int)
    cdef Row _completed(self, Row row)
    cdef Row _spending(self, tuple jokers, new, Row row)
    cdef bint _is_a_set(self, Row row) except -1
    cdef Row _with_a_plain_joker(self, Row row)
    cdef bint _suits_a_retrieved_joker(self, Row row) except -1
    cdef Row _longer(self, Row row, joker)


cdef _cut_around_jokers(Row row, list pieces)
cdef Row _part(Row row, int start, int stop)
cdef Row _row_of(whole, tuple held)
cdef tuple _marks(Row row)
cdef bint _holds(Row row, code) except -1
cdef bint _has_special_joker(tuple codes) except -1
