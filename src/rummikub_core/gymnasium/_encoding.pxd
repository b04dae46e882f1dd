from .._tiles.counts cimport items_of
