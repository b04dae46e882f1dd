from .._tiles.codes cimport code_of, color_index_of, is_joker, number_of
from .._tiles.counts cimport count_of, includes, items_of, jokers_in, pack
