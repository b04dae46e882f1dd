"""Runs the tests against one mutant at a time, each in a forked copy of this process."""

import gc
import mmap
import os
import resource
import signal
import sys
import traceback
from collections import defaultdict
from functools import cache
from time import process_time

import pytest

KILLED, TIMEOUT, SURVIVED = "killed", "timeout", "survived"
FAILED_A_TEST = 86
OUTCOMES = {0: SURVIVED, FAILED_A_TEST: KILLED, -signal.SIGPROF: TIMEOUT}
MOST_MEMORY = 2 << 30


class Trials:
    """Runs each test once as it is, to learn which lines it reaches and how long it takes."""

    def __init__(self, tests, files):
        self.tests, self.seconds, self.reaching = tests, [], defaultdict(set)
        self.killers = defaultdict(list)
        self.running = memoryview(mmap.mmap(-1, 4)).cast("i")  # shared with the forks
        self.caches = [each for each in gc.get_objects() if type(each) is type(cache(len)) and is_ours(each)]
        for index in range(len(tests)):
            self.trace(index, files)
        gc.freeze()  # or each fork would copy the whole heap to collect it

    def trace(self, index, files):
        reached = set()

        def on_line(frame, event, argument):
            reached.add((frame.f_code.co_filename, frame.f_lineno))
            return on_line

        start = process_time()
        sys.settrace(lambda frame, *_: on_line if frame.f_code.co_filename in files else None)
        self.run(index)
        sys.settrace(None)
        self.seconds.append(process_time() - start)
        for place in reached:
            self.reaching[place].add(index)

    def run(self, index):
        for each in self.caches:  # an answer from before would hide the mutant
            each.cache_clear()
        self.tests[index].ihook.pytest_runtest_protocol(item=self.tests[index], nextitem=None)

    def tests_for(self, mutant):
        """The tests that reach the mutant: those that killed its neighbours, and then the quickest."""
        file = mutant.function.__code__.co_filename
        reaching = set().union(*(self.reaching[file, line] for line in mutant.lines))
        likely = [index for index in self.killers[mutant.function] if index in reaching]
        return sorted(reaching, key=lambda index: self.seconds[index] / (100 if index in likely else 1))

    def outcome(self, mutant):
        outcome = self.in_fork(mutant.install, self.tests_for(mutant))
        if outcome == KILLED:
            self.killers[mutant.function].append(self.running[0])
        return outcome

    def require_fair(self):
        """Make sure that a trial does not fail by itself, which would kill every mutant."""
        if self.in_fork(lambda: None, range(len(self.tests))) != SURVIVED:
            raise RuntimeError(f"{self.tests[self.running[0]].nodeid} fails in a trial with no mutant")

    def in_fork(self, change, order):
        sys.stdout.flush()
        if not (child := os.fork()):
            try:
                self.try_change(change, order)
                os._exit(0)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status not in OUTCOMES:
            raise RuntimeError(f"A trial ended with status {status}, which is no verdict")
        return OUTCOMES[status]

    def try_change(self, change, order):
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        self.tests[0].config.pluginmanager.register(ExitOnFailure())
        change()
        for index in order:
            self.running[0] = index
            # CPU time, so that a busy machine kills nothing. Tracing had already slowed the test a few times over.
            signal.setitimer(signal.ITIMER_PROF, 1 + 3 * self.seconds[index])
            self.run(index)


def is_ours(function):
    return function.__module__.startswith("rummikub_core")


class ExitOnFailure:
    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(FAILED_A_TEST)
