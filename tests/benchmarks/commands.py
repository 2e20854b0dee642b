"""The command line, whole process."""

import sys

from tests.benchmarks.inputs import CLOUD_HAIKU, ONE_HAIKU, SONNET_BOOK
from tests.benchmarks.timing import SYLLABIFY, beside, ms, run, side_by_side

SYLLAPY = """
import sys, syllapy
for line in open(sys.argv[1], encoding="utf-8"):
    sys.stdout.write(f"{sum(map(syllapy.count, line.split()))} {line}")
"""
# A child's peak starts from its parent's, so a small process must be the parent.
PEAK_MEMORY = """
import os, sys
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print(usage.ru_maxrss, file=sys.stderr)
sys.exit(bool(status))
"""


def measure(inputs):
    verse = inputs.verse_file(100_000)
    peer, text, as_json = side_by_side(
        [
            [sys.executable, "-c", SYLLAPY, verse],
            [SYLLABIFY, "count", verse],
            [SYLLABIFY, "count", "--output-format", "json", verse],
        ],
        rounds=15,  # a run on two cores varies more than one on one
    )
    small = {
        "`check`, one haiku": ["check", ONE_HAIKU],
        "`count`, one haiku": ["count", ONE_HAIKU],
        "`scan`, one haiku": ["scan", ONE_HAIKU],
        "`word`, a made-up word": ["word", inputs.new_word()],
        "`rhyme`": ["rhyme", "light"],
    }
    numpy, cloud, *times = side_by_side(
        [
            [sys.executable, "-c", "import numpy"],
            [SYLLABIFY, "check", CLOUD_HAIKU],
            *([SYLLABIFY, *arguments] for arguments in small.values()),
        ],
        rounds=9,
    )
    lines = sum(map(bool, SONNET_BOOK.read_text().split("\n")))
    scan, check = side_by_side(
        [[SYLLABIFY, "scan", SONNET_BOOK], [SYLLABIFY, "check", "--form", "sonnet", SONNET_BOOK]],
        rounds=3,
    )
    return [
        ["Work", "Time", "Beside", "Ratio"],
        beside("`count`, 100,000 distinct lines", text, "syllapy", peer),
        beside("The same, as JSON", as_json, "syllapy", peer),
        *(beside(work, it, "`import numpy`", numpy) for work, it in zip(small, times, strict=True)),
        beside("`check`, the 1,525 files of cloud_haiku", cloud, "one haiku", times[0]),
        ["`scan`, Shakespeare's sonnets", ms(scan), f"{lines / scan:,.0f} lines a second", ""],
        ["`check`, the same", ms(check), f"{lines / check:,.0f} lines a second", ""],
    ]


def measure_growth(inputs):
    rows = [["Lines", "`count`, plain text", "`check`, haiku in Markdown"]]
    for lines in (3_000, 30_000, 300_000):
        count = _time_and_memory("count", inputs.verse_file(lines))
        check = _time_and_memory(
            "check", "--exit-zero", inputs.write("haiku.md", inputs.haiku(lines))
        )
        rows.append([f"{lines:,}", count, check])
    return rows


def _time_and_memory(*arguments):
    done = run([sys.executable, "-S", "-c", PEAK_MEMORY, SYLLABIFY, *arguments])
    assert done.status == 0, done
    return f"{done.seconds:.2f} s, {int(done.said) / 1024:.0f} MB"
