cimport cython

from ..._tiles.codes cimport color_index_of, number_of
from ..._tiles.counts cimport pack, without_jokers
from ..walk.choices cimport word
from ..walk.strips cimport Lines, Strip, count_bits, cut_around_jokers, strip_of
from .blocks cimport Block
from .board cimport Board, Cell, Number

cdef int MIN_SET_SIZE


@cython.final
cdef class Stretch:
    cdef Block after
    cdef word places, jokers


@cython.final
cdef class Layout:
    cdef object unsure
    cdef list untouched, broken, grown, _new
    cdef dict _longer
    cdef Lines _lines
    cdef bint _downward

    @cython.locals(number=Number, block=Block)
    cdef _read(self, Board board)
    @cython.locals(cell=Cell, grouped=word, copies=word)
    cdef _lay_groups(self, Number number)
    @cython.locals(block=Block, run=Stretch, place=cython.int, laid=cython.int, index=cython.int)
    cdef _lay_runs(self, Cell cell, list kept_runs)
    @cython.locals(block=Block, strip=Strip, _=cython.int)
    cdef _end_run(self, Stretch run, int color, list starting)
    cdef inline int _index(self, int place) noexcept
    cdef inline word _bit(self, int place) noexcept
    cdef int _number(self, int place) except -1
    @cython.locals(_=cython.int)
    cdef Strip _group(self, Block block, int joined)
    @cython.locals(places=word, jokers=word, step=cython.int)
    cdef Strip _strip_for(self, Block block)
    cdef list _rows(self)
    @cython.locals(strip=Strip, block=Block)
    cdef added(self)
    @cython.locals(strip=Strip, best=Strip, block=Block, place=word, best_place=word)
    cdef put_back(self, face, home)
    @cython.locals(strip=Strip, block=Block)
    cdef bint lay_spare(self, int jokers) except -1
    @cython.locals(strip=Strip)
    cdef bint _split_off(self) except -1
    @cython.locals(index=Py_ssize_t)
    cdef bint _lengthen_new(self) except -1
    @cython.locals(strip=Strip, block=Block)
    cdef bint _lengthen_old(self) except -1
    cdef bint cut_around_jokers(self) except -1
    @cython.locals(strip=Strip, block=Block)
    cdef list sets(self)


@cython.locals(run=Stretch)
cdef list _by_claim(list runs, int starting)
