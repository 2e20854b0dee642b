"""Doing a long run's work in bounded parts, on as many cores as it pays to use."""

import os
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import accumulate, pairwise
from typing import BinaryIO, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Work is reckoned in rough seconds.
LEAST_FOR_A_CORE = 0.05
LONGEST_PART = 1.0  # which bounds memory, and the wait for output


def spread(
    work: Callable[[Sequence[Item]], list[Result]],
    items: Sequence[Item],
    seconds: Callable[[Item], float],
    advance: Callable[[float], None],
) -> Iterator[Result]:
    """The results, in order. `work` may run in a copy of this process, so it must only return.

    `advance` is told what share of the whole each part was.
    """
    ends = list(accumulate(map(seconds, items)))
    total = ends[-1] if ends else 0.0
    cores = max(1, min(_usable_cores(), len(items), int(total / LEAST_FOR_A_CORE)))
    count = cores * (1 + int(total / cores / LONGEST_PART))
    cuts = {0, len(items), *(bisect_left(ends, total * n / count) for n in range(1, count))}
    parts = [items[start:end] for start, end in pairwise(sorted(cuts))]
    with ExitStack() as stack:
        helpers = {
            core: stack.enter_context(_forked(map(work, parts[core::cores])))
            for core in range(1, cores)
        }
        for index, part in enumerate(parts):
            done = next(helpers[index % cores], None) if index % cores else None
            # What a copy failed at is done here, where the fault can be reported.
            yield from work(part) if done is None else done
            advance(1 / len(parts))


def alongside(work: Callable[[], Result], meanwhile: Callable[[], None]) -> Result:
    """The result of `work`. With a core to spare, a copy does it while `meanwhile` runs here."""
    if _usable_cores() > 1:
        with _forked(job() for job in [work]) as results:
            meanwhile()
            for result in results:
                return result
    return work()


def _usable_cores() -> int:
    """Windows cannot fork, and the system's libraries on macOS do not survive it."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1


@contextmanager
def _forked(results: Iterator[Result]) -> Iterator[Iterator[Result]]:
    """Run an iterator in a copy of this process, which has all that is loaded or parsed so far."""
    import pickle
    import signal

    sys.stdout.flush()
    reader, writer = os.pipe()
    if not (process := os.fork()):
        try:
            os.close(reader)
            with open(writer, "wb") as pipe:
                for result in results:
                    pickle.dump(result, pipe)
                    pipe.flush()
        finally:
            os._exit(0)
    os.close(writer)

    def received(pipe: BinaryIO) -> Iterator[Result]:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield pickle.load(pipe)

    try:
        with open(reader, "rb") as source:
            yield received(source)
    finally:
        with suppress(ProcessLookupError, ChildProcessError):  # as when SIGCHLD is ignored
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)
