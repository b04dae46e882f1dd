cimport cython

ctypedef unsigned long long word

cdef int _CACHE_SIZE, MAX_COLORS
cdef word _NO_KEY, _UNWANTED, _NEEDED, _EVERY_LANE, _LOW_HALVES
cdef list _choices, _groupings

cpdef word lane_of(word lanes, int color) noexcept
cpdef word in_lane(word lane, int color) noexcept
cpdef word every_lane(word lane) noexcept
cpdef word low_half(word lane) noexcept
cpdef word high_half(word lane) noexcept
cpdef word low_halves(word lanes) noexcept
cpdef word high_halves(word lanes) noexcept
cpdef word paired(word low, word high) noexcept
cpdef word sum_of_lanes(word lanes) noexcept
cpdef word where_not_zero(word counts) noexcept
cpdef word tally_of_jokers(word needed, word spent) noexcept
cpdef word tally_of_misses(word misses, int color) noexcept
cpdef word jokers_spent(word tally) noexcept
cpdef word misses_in(word tally) noexcept
cpdef word misses_of(word tally, int color) noexcept


@cython.final
@cython.no_gc
cdef class Choice:
    cdef unsigned char cells, runs, shorts, longs
    cdef word tally, key
    cdef Choice other


@cython.final
@cython.no_gc
cdef class Grouping:
    cdef word laid, tally, key
    cdef Grouping other


@cython.locals(key=word, place=Py_ssize_t, first=Choice)
cpdef Choice choices_for(word color, word cells, word near, word flags, word shorts, word longs, word jokers)

@cython.locals(choice=Choice)
cpdef Choice empty_choice(word tally)

@cython.locals(
    fewest=cython.int, most=cython.int, ahead=cython.int, beyond=cython.int,
    ones=cython.int, twos=cython.int, wanted=cython.int,
    tiles=cython.int, fillers=cython.int, extended=cython.int, started=cython.int,
    allowed=cython.int, spent=cython.int, bridges=cython.int, new=cython.int, short=cython.int,
    needed=cython.int, for_bridges=cython.int, useful_longs=cython.int, due=cython.int,
    left=cython.int, offered=cython.int, choice=Choice, first=Choice, last=Choice,
    unwanted=cython.int, anywhere=cython.int, banned=cython.int,
)
cdef Choice _list_choices(int color, word cells, word near, word flags, word shorts, int longs, int jokers)

@cython.locals(place=Py_ssize_t, first=Grouping)
cpdef Grouping groupings_for(word cells)

@cython.locals(fewest=cython.int, most=cython.int, groups=cython.int, cell=cython.int, color=cython.int, first=Grouping, smaller=Grouping)
cdef Grouping _list_groupings(word cells)

@cython.locals(grouping=Grouping, most=word, copies=word, color=cython.int, jokers=cython.int)
cdef Grouping _grouping(word cells, word groups)
