"""The server, as an editor meets it: each time runs from sending to the parsed answer."""

import gc
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.inputs import ONE_HAIKU
from tests.benchmarks.timing import ms, p95, resident_megabytes, timed
from tests.wire import SERVER, Wire, at, between

EMPTY = [sys.executable, str(Path(__file__).with_name("empty_server.py"))]
URI = "file:///nowhere/poems.md"
SCREEN = 60  # rows
KEYSTROKE = 0.02  # seconds between two, which is faster than anyone types


def measure(inputs):
    texts = {
        "haiku": inputs.haiku(10_000),
        "sonnets": inputs.sonnets(10_000),
        "one stanza": inputs.unbroken(10_000),
    }
    gc.freeze()  # or this process's own collections, over the corpora, would be timed
    haiku = ONE_HAIKU.read_text()
    starts = [(EMPTY, haiku), (SERVER, haiku), *((SERVER, text) for text in texts.values())]
    rounds = [[_first_hints(*start) for start in starts] for _ in range(25)]
    empty_start, small, *large = map(median, zip(*rounds, strict=True))
    with Wire(EMPTY) as wire:
        wire.initialize()
        trips = []  # taken between the keys, so that a busy moment hits both servers alike
        used = [
            _use(inputs, text, lambda: trips.append(_after_a_pause(wire.hints, URI)))
            for text in texts.values()
        ]
        round_trip, empty_memory = p95(trips), resident_megabytes(wire.process.pid, "VmHWM")
    return [
        ["10,000 lines of Markdown", *texts, "An empty pygls server"],
        ["Start to first hints", *map(ms, large), ms(empty_start)],
        ["The same, in a file of one haiku", ms(small), "", "", ms(empty_start)],
        *(
            [
                work,
                *(each[work] for each in used),
                ms(round_trip) * work.startswith("Edit to hints,"),
            ]
            for work in list(used[0])[:-1]
        ),
        ["Peak memory", *(each["memory"] for each in used), f"{empty_memory:.0f} MB"],
    ]


def _first_hints(command, text):
    start = time.perf_counter()
    with Wire(command) as wire:
        wire.initialize()
        wire.open(URI, text)
        wire.hints(URI, 0, SCREEN)
        return time.perf_counter() - start


def _after_a_pause(call, *arguments, **options):
    time.sleep(KEYSTROKE)
    return timed(call, *arguments, **options)


def _use(inputs, text, between_keys):
    """The 95th percentile of each feature's times, at places all over the file."""
    rows = text.split("\n")
    verse = [row for row, line in enumerate(rows) if line[:1].isalpha() and row > 3]
    with Wire() as wire:
        wire.initialize()
        wire.open(URI, text)
        wire.findings(URI)
        wire.hints(URI)
        wire.about(URI, "semanticTokens/full")

        def typing(words, then, afterward=lambda: None):
            times = []
            for row in inputs.random.sample(verse, words):
                for column, letter in enumerate(inputs.new_word() + " "):
                    time.sleep(KEYSTROKE)
                    start = time.perf_counter()
                    wire.change(URI, (row, column), (row, column), letter)
                    then(row)
                    times.append(time.perf_counter() - start)
                    wire.findings(URI)
                    afterward()
            return times

        def asking(method, count=60, **params):
            return [_after_a_pause(wire.about, URI, method, **params) for _ in range(count)]

        def at_places(method, column):
            places = inputs.random.sample(verse, 60)
            return [asking(method, 1, position=at(row, column))[0] for row in places]

        times = {
            "Edit to hints, one screen": typing(
                30, lambda row: wire.hints(URI, max(row - 30, 0), row + 30), between_keys
            ),
            "Edit to hints for the whole file": typing(5, lambda row: wire.hints(URI)),
            "Edit to diagnostics": typing(15, lambda row: wire.findings(URI)),
            "Hover": at_places("hover", 2),
            "Completion": at_places("completion", 999),
            "Rhyme highlights": at_places("documentHighlight", 999),
        }
        faulty = [found["range"] for found in wire.findings(URI)] or [between((9, 0), (9, 0))] * 60
        times["Quick fixes"] = [
            asking("codeAction", 1, range=where, context={"diagnostics": []})[0]
            for where in inputs.random.sample(faulty, min(60, len(faulty)))
        ]
        times["Stress for the whole file"] = asking("semanticTokens/full", 5)
        times["Outline"] = asking("documentSymbol", 5)
        memory = f"{resident_megabytes(wire.process.pid, 'VmHWM'):.0f} MB"
    return {work: ms(min(p95(each), max(each))) for work, each in times.items()} | {
        "memory": memory
    }
