"""Doing a long run's work in bounded parts, on as many cores as it pays to use."""

import mmap
import os
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import accumulate, pairwise, takewhile, tee
from typing import BinaryIO, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Work is reckoned in rough seconds.
LEAST_FOR_A_CORE = 0.05
LONGEST_PART = 1.0  # which bounds memory, and the wait for output


def spread(
    work: Callable[[Iterable[Item]], list[Result]],
    items: Sequence[Item],
    seconds: Callable[[Item], float],
    advance: Callable[[float], None],
) -> Iterator[Result]:
    """A result for each item, in order.

    `work` may run in a copy of this process, so it must only return. If it takes its items as it
    gets to them, a quick core takes some from a slow one. `advance` is told each share done.
    """
    ends = list(accumulate(map(seconds, items)))
    total = ends[-1] if ends else 0.0
    cores = max(1, min(_usable_cores(), len(items), int(total / LEAST_FOR_A_CORE)))
    count = cores * (1 + int(total / cores / LONGEST_PART))
    cuts = [0, *(bisect_left(ends, total * n / count) for n in range(1, count)), len(items)]
    parts = [range(start, end) for start, end in pairwise(cuts)]
    rounds = [parts[start : start + cores] for start in range(0, count, cores)]
    taken = mmap.mmap(-1, len(items) + 1)  # a flag for each item, which the copies share

    def done(places: Iterable[int]) -> dict[int, Result]:
        given, kept = tee(places)
        results = work(map(items.__getitem__, given))
        return dict(zip(kept, results, strict=True))

    def shares(core: int) -> Iterator[dict[int, Result]]:
        return (done(_take(each[core], each[core - 1], taken)) for each in rounds)

    with ExitStack() as stack:
        helpers = [stack.enter_context(_forked(shares(core))) for core in range(1, cores)]
        for each, results in zip(rounds, shares(0), strict=True):
            for helper in helpers:
                results.update(next(helper, {}))
            places = range(each[0].start, each[-1].stop)
            # What a copy failed at is done here, where the fault can be reported.
            if failed := [place for place in places if place not in results]:
                results.update(done(failed))
            yield from map(results.__getitem__, places)
            advance(1 / len(rounds))


def _take(own: range, other: range, taken: mmap.mmap) -> Iterator[int]:
    """A core's own part, and then the end of another's that is under way.

    There is no lock: if two cores take the same item, it is only done twice.
    """
    for part in own, other[::-1]:
        if part is own or (other and taken[other[0]]):
            for place in takewhile(lambda place: not taken[place], part):
                taken[place] = 1
                yield place


def alongside(work: Callable[[], Result], meanwhile: Callable[[], None]) -> Result:
    """The result of `work`. `meanwhile` runs here; with a core to spare, a copy does `work`."""
    if _usable_cores() > 1:
        with _forked(job() for job in [work]) as results:
            meanwhile()
            for result in results:
                return result
    else:
        meanwhile()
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
