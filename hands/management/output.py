"""Writing to a pipe whose reader may leave early, as ``head`` does."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_CLOSED_PIPE = 141  # What a shell reports for a program that SIGPIPE ended.


@contextmanager
def quietly_if_the_pipe_closes() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain about the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(_CLOSED_PIPE)
