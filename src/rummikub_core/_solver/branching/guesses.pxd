cimport cython

from ..position cimport Position
from .cases cimport TableJoker
from ..walk.choices cimport word
from ..walk.strips cimport Lines, Strip, count_bits, cut_around_jokers


@cython.final
cdef class Guess:
    cdef list strips
    cdef int homeless
    cdef Lines _lines
    cdef Position _judge
    cdef tuple _fixed
    cdef int _tries

    @cython.locals(home=Strip, strip=Strip, home_place=word, place=word)
    cdef put_back(self, TableJoker joker, int bit)
    cdef int _shared(self, TableJoker joker, Strip strip) except -1
    @cython.locals(strip=Strip)
    cdef legal_table(self, Position judge, tuple fixed, int wild)
    @cython.locals(strip=Strip, pieces=list, tries=cython.int, lengthen=cython.int, used=cython.int, index=Py_ssize_t)
    cdef _with_spares(self, list strips, int spare)
    cdef list _lengthened(self, Strip strip)
