from .._tiles.counts cimport special_jokers_in
from .budget cimport Budget
from .optimizer cimport Optimizer
from .position cimport Position
from .weights cimport Weights

cpdef optimizer_for(Position position, Weights weights, Budget budget)
