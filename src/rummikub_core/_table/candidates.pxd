from .._tiles.codes cimport code_of
from .readings cimport group_of, run_of
