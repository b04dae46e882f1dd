"""Whether the compiled modules are in use. A build has all of them or none, and this module is one."""

from importlib.machinery import EXTENSION_SUFFIXES

COMPILED: bool = __file__.endswith(tuple(EXTENSION_SUFFIXES))
