"""The exit statuses."""

YES = 0
NO = 1
BAD_INPUT = 2
# What a shell reports for a program that SIGINT, SIGPIPE or SIGTERM ended.
INTERRUPTED = 130
PIPE_CLOSED = 141
TERMINATED = 143
