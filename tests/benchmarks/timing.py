"""Timing a process or a call, and writing the result."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

SYLLABIFY = str(Path(sys.executable).with_name("syllabify"))


class Run(NamedTuple):
    seconds: float
    status: int
    said: str  # the last line of standard error


def run(command, **options):
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options
    )
    said = process.stderr.read().decode().strip().rpartition("\n")[2]
    status = process.wait()
    return Run(time.perf_counter() - start, status, said)


def side_by_side(commands, rounds):
    """Each command's median time. They take turns, so that a busy moment hits them alike."""
    runs = [[run(command) for command in commands] for _ in range(rounds)]
    for done in runs[0]:
        assert done.status in (0, 1) and "Error" not in done.said, done
    return [median(done.seconds for done in each) for each in zip(*runs, strict=True)]


def timed(call, *arguments, **options):
    start = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - start


def p95(seconds):
    return quantiles(seconds, n=20)[-1]


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.02 else 0}f} ms"


def beside(work, seconds, peer, peer_seconds):
    return [work, ms(seconds), f"{peer}, {ms(peer_seconds)}", f"{seconds / peer_seconds:.2f}"]


def resident_megabytes(pid, field="VmRSS"):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024
