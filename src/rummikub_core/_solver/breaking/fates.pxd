cimport cython

from ..._tiles.counts cimport (
    any_of, codes_in, count_of, includes, jokers_in, less, only_jokers, pack, special_jokers_in, without_jokers,
)
from ..._validation.jokers.rules cimport checks_of
from ..position cimport Position, Span
from .partial cimport Partial

@cython.locals(part=Span, whole=Partial)
cdef list _wholes(Position position, Span span, int breaks)
@cython.locals(index=cython.int)
cdef Partial _freeing(Partial partial, tuple indexes)
cdef list _with_jokers_decided(Span span)
