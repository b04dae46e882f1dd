cimport cython

from ...._tiles.codes cimport code_of, color_index_of, is_joker, number_of
from ...._tiles.counts cimport copies_by_code, count_of, special_jokers_in
from ..protocol cimport PlainRows, Row, Supply

cdef int DUE, OPTIONAL, STARTS, MIRROR_STARTS, LONGS, EVEN, FULL, GONE, _EMPTY_NUMBERS
cdef object RUN, GROUP


@cython.final
@cython.no_gc
cdef class Block:
    cdef object old
    cdef Row row
    cdef int number, last_number, byte, status
    cdef list cells, starts, ends
    cdef bint is_breakable, is_mirrored
    cdef Block next


@cython.final
@cython.no_gc
cdef class Grid:
    cdef int colors, highest, width, above, size
    cdef PlainRows plain_rows
    cdef bint has_mirrors
    cdef bytearray in_blocks, last_block
    cdef list first_blocks, blocks, _key_ends

    @cython.locals(block=Block, each=Block, end=cython.int, number=cython.int)
    cdef _lay_out(self, tuple table)
    cdef int key_end(self, int number) except -1
    cdef int cell_of(self, int code) except -1
    cdef tile_at(self, int cell)
    @cython.locals(block=Block, codes=tuple, numbers=tuple, code=cython.int, cell=cython.int, start=cython.int)
    cdef Block _block(self, old)
    cdef _shape_special(self, Block block, list places)
    @cython.locals(grid=bytearray, block=Block, most=bytes, fewest=bytes, code=cython.int, color=cython.int, number=cython.int)
    cdef bytearray filled(self, Supply supply)
    @cython.locals(block=Block)
    cdef list blocks_of(self, tuple kept)
    @cython.locals(cell=cython.int)
    cdef int count_in(self, bytearray grid, Block block, int change) except -1
    @cython.locals(block=Block, cell=cython.int)
    cdef _relax_for_mirrors(self, bytearray grid, list kept, bint has_loose_mirror)
    @cython.locals(first=cython.int, end=cython.int, cell=cython.int)
    cdef _mark_facing(self, bytearray grid, Block run, list changes)
