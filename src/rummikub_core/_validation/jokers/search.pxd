from ..._tiles.counts cimport any_of, includes, only_jokers
from .rules cimport has_left, has_room_for, newness, replacement
