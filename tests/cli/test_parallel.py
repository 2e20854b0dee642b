import errno
import os
import signal
import subprocess
import sys

import pytest

from syllabify_lsp.cli import parallel, reading
from syllabify_lsp.core import SyllabifyError
from tests.cli.samples import REPOSITORY, RIGHT, WRONG
from tests.marks import needs_posix
from tests.poems import LIMERICK

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


@pytest.fixture(autouse=True)
def _three_cores(monkeypatch):
    monkeypatch.setattr(parallel, "_usable_cores", lambda: 3)


def mapped(work, count, seconds):
    shares = []
    results = list(parallel.parallel_map(work, range(count), lambda _: seconds, shares.append))
    assert sum(shares) == pytest.approx(1)
    return results


def with_process(numbers):
    return [(number, os.getpid()) for number in numbers]


@pytest.mark.parametrize(
    ("count", "seconds", "processes"), [(0, 1, 0), (100, 1e-5, 1), (1, 60, 1), (100, 0.2, 3)]
)
def test_results_keep_their_order_and_only_long_work_is_shared(count, seconds, processes):
    results = mapped(with_process, count, seconds)
    assert [number for number, _ in results] == list(range(count))
    assert len({process for _, process in results}) == processes


def test_two_long_items_get_a_core_each():
    assert len({process for _, process in mapped(with_process, 2, 60)}) == 2


def test_work_that_is_shared_already_is_not_shared_again():
    def work(numbers):
        processes = {process for _, process in mapped(with_process, 100, 0.2)}
        return [processes == {os.getpid()} for _ in numbers]

    assert all(mapped(work, 100, 0.2))


@pytest.mark.parametrize("last", [0, 50])
def test_the_work_of_a_worker_that_is_killed_is_done_again(last):
    here = os.getpid()

    def work(part):
        if os.getpid() != here and part[0] > last:
            os.kill(os.getpid(), signal.SIGKILL)
        return list(part)

    assert mapped(work, 100, 0.2) == list(range(100))


@pytest.mark.parametrize(("call", "allowed"), [("fork", 0), ("fork", 1), ("pipe", 0), ("pipe", 4)])
def test_a_refused_process_or_pipe_only_slows_the_run(monkeypatch, call, allowed):
    real, turns = getattr(os, call), iter(range(allowed))

    def limited():
        if next(turns, None) is None:
            raise OSError(errno.EAGAIN, "Resource temporarily unavailable")
        return real()

    monkeypatch.setattr(os, call, limited)
    results = mapped(with_process, 100, 0.2)
    assert [number for number, _ in results] == list(range(100))
    assert len({process for _, process in results}) == (2 if allowed else 1)


def test_a_fault_in_a_worker_is_raised_here(capfd):
    def work(numbers):
        if 50 in numbers:
            raise SyllabifyError("damaged")
        return list(numbers)

    with pytest.raises(SyllabifyError, match="damaged"):
        mapped(work, 100, 0.01)
    assert capfd.readouterr().err == ""


def test_no_worker_outlives_a_run_that_stops_early():
    results = parallel.parallel_map(with_process, range(99), lambda _: 0.2, lambda _: None)
    worker = next(process for _, process in results if process != os.getpid())
    results.close()
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


@pytest.mark.parametrize("status", [130, 141], ids=["Ctrl-C", "closed pipe"])
@needs_posix
def test_a_long_run_that_is_stopped_is_quiet(write, monkeypatch, status):
    write({f"{number}.haiku": f"{WRONG}\n" * 500 for number in range(30)})
    monkeypatch.setenv("PYTHONPATH", str(REPOSITORY))
    with subprocess.Popen(
        [sys.executable, "-m", "syllabify_lsp", "check"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        run.stdout.readline()
        if status == 130:
            os.killpg(run.pid, signal.SIGINT)
            run.stdout.read()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", status)


@pytest.mark.parametrize(
    "command",
    [
        "check .",
        "check . -",
        "check . --list-poems",
        "check . --output-format sarif",
        "count .",
        "scan . --output-format html",
    ],
)
def test_shared_work_prints_the_same(syllabify, write, monkeypatch, command):
    write({f"{number}.haiku": [RIGHT, WRONG, "a" * 2_000][number % 3] for number in range(12)})
    alone = syllabify(*command.split(), stdin=WRONG)
    monkeypatch.setattr(parallel, "LEAST_FOR_A_CORE", 1e-9)
    monkeypatch.setattr(reading, "_LONG_SECONDS", 0)
    assert syllabify(*command.split(), stdin=WRONG) == alone


def test_the_poems_of_one_file_are_checked_on_several_cores(syllabify, write, monkeypatch):
    write({"verse.txt": "\n\n\n".join([LIMERICK, LIMERICK.replace(" a ", " a very big ")] * 6)})
    alone = syllabify("check", "--form", "limerick", "verse.txt")
    forks, fork = [], os.fork
    monkeypatch.setattr(os, "fork", lambda: forks.append(1) or fork())
    monkeypatch.setattr(parallel, "LEAST_FOR_A_CORE", 1e-9)
    assert syllabify("check", "--form", "limerick", "verse.txt") == alone
    assert (len(forks), "too long" in alone.out) == (2, True)


@pytest.mark.parametrize("options", ["--output-format json", "--form blank-verse"])
def test_one_long_poem_is_scanned_on_several_cores(syllabify, write, monkeypatch, options):
    write({"verse.txt": "\n\n".join([LIMERICK.strip()] * 6)})
    alone = syllabify("scan", *options.split(), "verse.txt")
    forks, fork = [], os.fork
    monkeypatch.setattr(os, "fork", lambda: forks.append(1) or fork())
    monkeypatch.setattr(parallel, "LEAST_FOR_A_CORE", 1e-9)
    assert syllabify("scan", *options.split(), "verse.txt") == alone
    assert len(forks) == 3  # two to read its lines, and one for its rhymes
