from ..._tiles.counts cimport any_of, bit_at, bit_range, has_bit, includes, only_jokers
from .rules cimport demand_to_retrieve, has_left, has_room_for, newness
