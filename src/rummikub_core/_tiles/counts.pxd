cimport cython

cdef long _WIDTH
cdef object _FIELD, _TOP_BITS, _JOKER_FIELDS, _SPECIAL_FIELDS

cpdef pack(codes)
cpdef pack_tiles(tiles)
cpdef count_of(counts, long code)
cpdef size_of(counts)
cpdef jokers_in(counts)
cpdef special_jokers_in(counts)
cpdef only_jokers(counts)
cpdef without_jokers(counts)
cpdef bint includes(whole, part) except -1
cpdef bint falls_short(difference) except -1
cpdef less(counts, taken)
cpdef common(first, second)
@cython.locals(data=bytes, last=Py_ssize_t, code=Py_ssize_t, low=cython.int, high=cython.int)
cpdef list items_of(counts)
cpdef bytes copies_by_code(counts, Py_ssize_t last)
cpdef mask_of(counts)
cpdef any_of(masks)
cpdef list codes_in(mask)
cpdef code_on(face)
cpdef list bits_in(bits)
cpdef bit_at(place)
cpdef bit_range(start, count)
cpdef bint has_bit(bits, place) except -1
