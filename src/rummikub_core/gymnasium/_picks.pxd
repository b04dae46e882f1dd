from .._rules.box cimport box_of
from .._tiles.counts cimport count_of, includes, items_of
