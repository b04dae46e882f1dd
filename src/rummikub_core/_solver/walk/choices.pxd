cimport cython

ctypedef unsigned long long word

cdef int _CACHE_SIZE
cdef word _NO_KEY, _UNWANTED
cdef list _choices, _groupings


@cython.final
cdef class Choice:
    cdef unsigned char cells, runs, shorts, longs
    cdef word tally, key
    cdef Choice other


@cython.final
cdef class Grouping:
    cdef word laid, tally, key
    cdef Grouping other


@cython.locals(supply=word, key=word, place=Py_ssize_t, first=Choice)
cpdef Choice choices_for(word color, word cells, word near, word flags, word shorts, word longs, word jokers)

@cython.locals(choice=Choice)
cpdef Choice empty_choice(word tally)

@cython.locals(
    fewest=cython.int, most=cython.int, ahead=cython.int, beyond=cython.int, flags=cython.int,
    ones=cython.int, twos=cython.int, high_ones=cython.int, wanted=cython.int,
    tiles=cython.int, fillers=cython.int, extended=cython.int, started=cython.int,
    allowed=cython.int, spent=cython.int, bridges=cython.int, new=cython.int, short=cython.int,
    needed=cython.int, for_bridges=cython.int, useful_longs=cython.int, due=cython.int,
    left=cython.int, offered=cython.int, misses=cython.int, choice=Choice, first=Choice, last=Choice,
    unwanted=cython.int, anywhere=cython.int, banned=cython.int, high_one=cython.int,
)
cdef Choice _list_choices(int color, int supply, int shorts, int longs, int jokers)

@cython.locals(place=Py_ssize_t, first=Grouping)
cpdef Grouping groupings_for(word cells)

@cython.locals(fewest=cython.int, most=cython.int, groups=cython.int, cell=cython.int, rest=word, first=Grouping, smaller=Grouping)
cdef Grouping _list_groupings(word cells)

@cython.locals(grouping=Grouping, laid=word, tally=word, most=word, copies=word, color=cython.int, jokers=cython.int)
cdef Grouping _grouping(word cells, word groups)

cpdef word tally_of_misses(word misses, int color) noexcept
