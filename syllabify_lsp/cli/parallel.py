"""Doing a long run's work in bounded parts, on as many cores as it pays to use."""

import os
import sys
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import accumulate, pairwise
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Work is reckoned in rough seconds.
LEAST_FOR_A_CORE = 0.1
LONGEST_PART = 1.0  # which bounds memory, and the wait for output


def parallel_map(
    work: Callable[[Sequence[Item]], list[Result]],
    items: Sequence[Item],
    seconds: Callable[[Item], float],
    advance: Callable[[float], None],
    *,
    may_fork: bool = True,
) -> Iterator[Result]:
    """A result for each item, in order. `advance` is told each share that is done.

    `work` may run in another process, so it must only return. What a worker fails to deliver is
    done in this process, where a fault can be reported.
    """
    ends = list(accumulate(map(seconds, items)))
    total = ends[-1] if ends else 0.0
    usable = _usable_cores() if may_fork else 1
    cores = max(1, min(usable, len(items), int(total / LEAST_FOR_A_CORE)))
    if cores > 1 and _has_forked():
        cores = 1
    count = min(cores * (1 + int(total / cores / LONGEST_PART)), len(items) or 1)
    cuts = [0, *(bisect_right(ends, total * n / count) for n in range(1, count)), len(items)]
    parts = [items[start:end] for start, end in pairwise(cuts)]

    with ExitStack() as stack:
        workers = {}
        with suppress(OSError):  # the system may refuse a process or a pipe
            for core in range(1, cores):
                workers[core] = stack.enter_context(_worker(map(work, parts[core::cores])))
        for number, part in enumerate(parts):
            worker = workers.get(number % cores)
            delivered = next(worker, None) if worker else None
            yield from work(part) if delivered is None else delivered
            advance(1 / count)


def _usable_cores() -> int:
    """Windows cannot fork, and the system's libraries on macOS do not survive it."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1


def _has_forked() -> bool:
    """Whether this is within a part of a run that keeps the cores busy already."""
    import multiprocessing

    return bool(multiprocessing.parent_process() or multiprocessing.active_children())


@contextmanager
def _worker(results: Iterator[Result]) -> Iterator[Iterator[Result]]:
    """Run an iterator in a forked process, which has all that is loaded or parsed so far."""
    import multiprocessing
    import signal

    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)

    def send() -> None:
        reader.close()
        with suppress(Exception):
            for result in results:
                writer.send(result)

    def receive() -> Iterator[Result]:
        with suppress(EOFError, OSError):
            while True:
                yield reader.recv()

    process = context.Process(target=send)
    with reader:
        # The worker inherits the mask, and so leaves Ctrl-C to this process.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            with writer:
                process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        try:
            yield receive()
        finally:
            process.kill()
            process.join()
