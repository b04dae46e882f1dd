cimport cython

from ...._tiles.codes cimport is_joker, number_of
from ..protocol cimport Layout, Row
from .grid cimport Block, Grid

cdef int MIN_SET_SIZE, BREAK, EXTRA, JOIN, MIRROR, CARRY, TILES
cdef object RUN


cdef class OpenRun


@cython.final
@cython.no_gc
cdef class Step:
    cdef int kind, cell, first, second
    cdef object what, cost
    cdef Step rest


@cython.final
cdef class Core:
    cdef Row row
    cdef list starts, ends, added
    cdef bint is_mirrored
    cdef OpenRun below, above

    cdef Row grown(self)


@cython.final
cdef class OpenRun:
    cdef int cell, lacking
    cdef Core after
    cdef list codes, numbers

    cdef add(self, code, number, int cell, int lacking)
    cdef bint is_a_set(self) except -1


@cython.final
cdef class Replay:
    cdef Grid _grid
    cdef list _rows, _runs
    cdef dict _cores, _mirrored

    @cython.locals(block=Block)
    cdef _add_cores(self, tuple kept)
    @cython.locals(core=Core, step=Step, run=OpenRun, cell=cython.int, grid=Grid)
    cdef Layout layout(self, Step way)
    @cython.locals(core=Core, grid=Grid)
    cdef Core _extra_set(self, move, list jokers)
    cdef _move_mirror(self, Step step)
    @cython.locals(run=OpenRun, lacking=cython.int)
    cdef list _runs_at(self, int cell)
    @cython.locals(run=OpenRun, core=Core, idle=cython.int, short=cython.int, index=cython.int)
    cdef _lengthen_runs(self, int cell, int tiles, int number)
    @cython.locals(core=Core)
    cdef list _starting_at(self, int cell)
    @cython.locals(run=OpenRun, size=cython.int)
    cdef _end_runs(self)
    @cython.locals(core=Core)
    cdef bint _attach(self, OpenRun run) except -1
