from ..._tiles.counts cimport any_of, includes, only_jokers
from .rules cimport demand_to_retrieve, has_left, has_room_for, newness
