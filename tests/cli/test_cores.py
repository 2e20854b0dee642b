import mmap
import os
import sys

import pytest

from syllabify_lsp.cli import cores, reading
from syllabify_lsp.core import SyllabifyError
from tests.cli.samples import RIGHT, WRONG

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


@pytest.fixture(autouse=True)
def _three_cores(monkeypatch):
    monkeypatch.setattr(cores, "_usable_cores", lambda: 3)


def spread(work, count, seconds):
    shares = []
    results = list(cores.spread(work, range(count), lambda _: seconds, shares.append))
    assert sum(shares) == pytest.approx(1)
    return results


def with_process(numbers):
    return [(number, os.getpid()) for number in numbers]


@pytest.mark.parametrize(
    ("count", "seconds", "processes"), [(0, 1, 0), (100, 1e-5, 1), (1, 60, 1), (100, 0.2, 3)]
)
def test_results_keep_their_order_and_only_long_work_is_shared(count, seconds, processes):
    results = spread(with_process, count, seconds)
    assert [number for number, _ in results] == list(range(count))
    assert len({process for _, process in results}) == processes


def test_a_core_that_is_done_takes_the_end_of_a_part_that_is_under_way():
    taken = mmap.mmap(-1, 9)
    slow = cores._take(range(3, 6), range(3), taken)
    assert list(cores._take(range(6, 9), range(3, 6), taken)) == [6, 7, 8]
    assert next(slow) == 3
    assert list(cores._take(range(3), range(3, 6), taken)) == [0, 1, 2, 5, 4]
    assert list(slow) == []


def test_the_work_of_a_copy_that_dies_is_done_again():
    here = os.getpid()
    results = spread(lambda part: list(part) if os.getpid() == here else os._exit(9), 100, 0.2)
    assert results == list(range(100))


def test_work_alongside_is_done_by_a_copy_or_else_here():
    here, ran = os.getpid(), []
    assert cores.alongside(os.getpid, lambda: ran.append(os.getpid())) != here
    assert ran == [here]
    assert cores.alongside(lambda: here if os.getpid() == here else os._exit(9), int) == here


def test_a_fault_in_a_copy_is_raised_here():
    def work(numbers):
        if 50 in (taken := list(numbers)):
            raise SyllabifyError("damaged")
        return taken

    with pytest.raises(SyllabifyError, match="damaged"):
        spread(work, 100, 0.01)


def test_no_copy_outlives_a_run_that_stops_early():
    results = cores.spread(with_process, range(99), lambda _: 0.2, lambda _: None)
    copy = next(process for _, process in results if process != os.getpid())
    results.close()
    with pytest.raises(ProcessLookupError):
        os.kill(copy, 0)


@pytest.mark.parametrize(
    "command", ["check", "check --output-format sarif", "count", "scan --output-format html"]
)
def test_shared_work_prints_the_same(syllabify, write, monkeypatch, command):
    write({f"{number}.haiku": [RIGHT, WRONG, "a" * 2_000][number % 3] for number in range(12)})
    alone = syllabify(*command.split(), ".")
    monkeypatch.setattr(cores, "LEAST_FOR_A_CORE", 1e-9)
    monkeypatch.setattr(reading, "_LONG_BYTES", 1)
    assert syllabify(*command.split(), ".") == alone
