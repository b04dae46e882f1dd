cimport cython

from ...._tiles.counts cimport count_of
from ...budget cimport Budget
from ...question cimport Weights
from ..protocol cimport Layout, Supply
from .grid cimport Block, Grid
from .layout cimport Replay, Step

ctypedef long long wide

cdef int ONES, TWOS, LONGS, DUE, OPTIONAL, TAKEN, STARTS, MIRROR_STARTS, EVEN, UNEVEN, FACING
cdef int BESIDE, BEYOND, AT_A_CHANGE, TWO_CHANGES, GONE, FULL, BALANCED, UNBALANCED, NOWHERE, MIN_SET_SIZE
cdef int PLAIN, DOUBLES, CHANGES, ANY, MIRRORS, BREAKS, COUNT, BREAK, EXTRA, MIRROR, JOIN, CARRY, TILES
cdef int JOKER_CODE, DOUBLE_CODE, COLOR_CHANGE_CODE, _FEW_STATES, _FEW_EASY_STATES, _PLENTY, _NO_MOVE
cdef wide OVERDRAWN, ANY_JOKER, A_PLAIN, A_DOUBLE, A_CHANGE, A_MIRROR, A_BREAK, _MOST_BYTES, _BYTES_FOR_AN_ENTRY


@cython.final
@cython.no_gc
cdef class Outcome:
    cdef wide resources
    cdef object allowance
    cdef Step way
    cdef Outcome other


@cython.final
cdef class GeneralWalk:
    cdef Grid _grid
    cdef Weights _weights
    cdef Budget _budget
    cdef Supply _supply
    cdef Step _way
    cdef int _colors, _width, _above, _highest, _doubles
    cdef wide _states, _few_states, _bytes
    cdef list _extra_moves, _ideals
    cdef tuple _openings
    cdef bytearray _grouped, _groups, _extra_sets_to_come
    cdef dict _memo, _continuations

    @cython.locals(grid=bytearray, resources=wide, way=Step)
    cpdef cost(self, Supply supply, lowest, limit)
    cpdef Layout layout(self)
    cdef Step _number(self, bytearray grid, int number, wide resources, allowance)
    cdef Step _search(self, bytearray grid, int number, wide resources, allowance)
    @cython.locals(first=Outcome, key=bytes)
    cdef Outcome _outcomes(self, bytearray grid, int number)
    @cython.locals(known=Outcome)
    cdef Step _remembered(self, Outcome first, bytearray grid, int number, wide resources, allowance)
    @cython.locals(ideal=tuple, best=bytearray, cell=cython.int, color=cython.int)
    cdef bint _has_hope(self, bytearray grid, int number, wide resources, allowance) except -1
    cdef Step _break_some(self, bytearray grid, int number, Block block, wide resources, allowance)
    @cython.locals(copies=cython.int)
    cdef int _copies(self, bytearray grid, int number, int cell, wide resources) except? -99
    cdef int _room(self, bytearray grid, int number, int cell, wide resources) except -1
    cdef int _starts(self, bytearray grid, int cell) except -1
    @cython.locals(block=Block)
    cdef bint _can_hold(self, bytearray grid, tuple indexes) except -1
    cdef int _attach(self, bytearray grid, move, int change) except -1
    @cython.locals(moves=list, faces=tuple, face=cython.int, way=Step)
    cdef Step _lay_extra_set(self, bytearray grid, int cell, int index, int place, jokers, wide resources, allowance)
    @cython.locals(cell=cython.int)
    cdef int _loosen(self, bytearray grid, Block block, int change) except -1
    @cython.locals(index=cython.int)
    cdef int _forget_ideals(self, int number, int last_changed) except -1
    @cython.locals(color=cython.int)
    cdef bint _has_little_to_choose(self, bytearray grid, int number, wide resources) except -1
    @cython.locals(copies=cython.int)
    cdef int _at_hand(self, bytearray grid, int cell) except? -99
    @cython.locals(cell=cython.int, color=cython.int)
    cdef Step _mirrors(self, bytearray grid, int number, wide resources, allowance)
    @cython.locals(move=tuple, source=cython.int, target=cython.int, way=Step)
    cdef Step _first_move(self, bytearray grid, int number, list moves, wide resources, allowance)
    @cython.locals(offset=cython.int, enough=cython.bint)
    cdef bint _promise(self, bytearray grid, int first, tuple taken, int change) except -1
    cdef int _shift(self, bytearray grid, int number, int source, int target, int change) except -1
    @cython.locals(
        block=Block, groups=cython.int, colors=cython.int, cell=cython.int, color=cython.int, flags=cython.int,
        way=Step, may_face=cython.bint, runs=cython.int,
    )
    cdef Step _face_a_kept_set(self, bytearray grid, int number, wide resources, allowance)
    @cython.locals(status=cython.int)
    cdef Step _fold(self, bytearray grid, int number, Block group, wide resources, allowance)
    @cython.locals(block=Block, groups=cython.int, status=cython.int, is_unbalanced=cython.bint)
    cdef bint _needs_a_joker_to_face_a_tile(self, bytearray grid, int number) except -1
    cdef Step _colors_of(self, bytearray grid, int number, wide resources, allowance)
    @cython.locals(color=cython.int)
    cdef bint _starts_an_extra_set(self, list moves, int number) except -1
    @cython.locals(index=cython.int)
    cdef Step _cell(
        self, bytearray grid, int number, int cell, int move, Block group, wide resources, allowance
    )
    cdef bint _is_idle(self, bytearray grid, int cell, wide resources) except -1
    @cython.locals(
        ones=cython.int, twos=cython.int, longs=cython.int, due=cython.int, taken=cython.int, waiting=cython.int,
        missed=cython.int, turn=cython.int, laid=cython.int, wasted=cython.int, gaps=cython.int, group=Block,
        grouped=cython.int, groups=cython.int, is_unwanted=cython.bint, weight=object, left=object, cost=object,
    )
    cdef Step _lay_tiles(self, bytearray grid, int number, int cell, wide resources, allowance)
    @cython.locals(later=cython.int)
    cdef int _gaps(self, bytearray grid, int number, int cell, int grouped, int groups) except -1
    @cython.locals(groups=cython.int, doubles=cython.int, way=Step)
    cdef Step _finish_number(self, bytearray grid, int number, wide resources, allowance)
    @cython.locals(status=cython.int, copies=cython.int)
    cdef Step _join(
        self, bytearray grid, int number, int cell, Block group, wide resources, allowance
    )
    @cython.locals(runs=cython.int, field=cython.int, turn=cython.int, landing=cython.int, price=wide, code=cython.int)
    cdef Step _carry(self, bytearray grid, int number, int cell, wide resources, allowance)


cdef bytes _frozen(char* grid, int start, int stop)
cdef int _open(bytearray grid, int cell, int ones, int twos, int longs) except -1
@cython.locals(step=Step)
cdef Step _step(int kind, int cell, int first, int second, what, Step rest, cost)
@cython.locals(step=Step)
cdef Step _last_step()
cdef int _count(wide resources, int field) noexcept
cdef int _special_jokers(wide resources) noexcept
cdef bint _covers(wide resources, wide others) noexcept
cdef wide _pay(wide resources, wide price) noexcept
