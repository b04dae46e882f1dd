cimport cython

from .._tiles.codes cimport code_in, code_of, color_index_of, is_joker, is_special, mark_on, number_of, pin_in, pinned, unpinned
from .._tiles.counts cimport any_of, codes_in, copies_by_code, items_of, mask_of
from .readings cimport group_of, reading_of

cdef int MIN_SET_SIZE, JOKER_CODE, DOUBLE_CODE, COLOR_CHANGE_CODE, MIRROR_CODE, _STEPS_AT_A_TIME
cdef object RUN, GROUP
cdef tuple BIT


@cython.final
cdef class Shape:
    cdef readonly object kind, mask
    cdef public object cuts
    cdef readonly tuple faces


@cython.final
cdef class Candidates:
    cdef object _box, _together, _spend, _is_wanted, _cuts
    cdef bytearray _left
    cdef Shape _shape
    cdef int _steps, _sides
    cdef list _needed, _owed, _rows, _joker_faces, _found

    cdef list _groups_without_a_mirror(self, int number, list faces, list owed)
    @cython.locals(shape=Shape, first=Shape, may_change=cython.bint, is_long_enough=cython.bint, shortest=cython.int)
    cdef list _promising(self, list shapes, int sides, needed, int fewest_tiles)
    @cython.locals(face=cython.int, reach=cython.int, copies=cython.int)
    cdef bint _can_fill(self, Shape shape, int sides, bint may_change) except -1
    cdef list _readings(self, kind, tuple marks)
    cdef list _fillings(self, Shape shape, int sides, needed, list owed)
    cdef _cuts_of(self, Shape shape)
    @cython.locals(face=cython.int)
    cdef _place(self, tuple faces, int place, bint left_done, bint right_done, int jokers, int cut)
    @cython.locals(code=cython.int)
    cdef bint _passes_by(self, int face) except -1
    cdef _change_color(self, tuple faces, int place, int jokers, int cut)
    @cython.locals(face=cython.int, code=cython.int)
    cdef _side(self, tuple faces, int place, int side, bint left_done, bint right_done, int jokers, int cut)
    cdef _take(self, int side, int code, int face)
    @cython.locals(code=cython.int)
    cdef _put_back(self, int side)
    cdef bint _starts_with_a_set(self) except -1
    @cython.locals(row=list)
    cdef bint _ends_with_a_set(self, int cut, int places_to_go) except -1
    @cython.locals(left=list, right=list)
    cdef _finish(self)


cdef list _codes_of(tiles)
cdef tuple _on(tuple codes, int number)
cdef bint _has_all(tuple codes, list owed) except -1
cdef bint _has_a_number(list marks, Py_ssize_t start) except -1
