from ..._tiles.counts cimport any_of, codes_in
