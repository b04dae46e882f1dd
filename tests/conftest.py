import signal

from hypothesis import HealthCheck, settings

# The same examples on every run and every machine, however slow it is.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

# A background job ignores Ctrl-C, as would every process that a test starts, and some tests send it.
signal.signal(signal.SIGINT, signal.default_int_handler)
