"""Random edits across many open files end as a fresh open does, and how memory grows."""

from tests.benchmarks.timing import resident_megabytes
from tests.random_text import apply_edit, random_document, random_edit
from tests.wire import Wire

NAMES = ["a.md", "haiku.md", "a.txt", "a.haiku", "a.org"]
_MOST_ROWS = 150


def soak(random, files, edits):
    """The server's memory after each fifth of the edits."""
    texts = {
        f"file:///edited/{n}/{NAMES[n % len(NAMES)]}": random_document(random, 25).split("\n")
        for n in range(files)
    }
    memory = []
    with Wire() as wire:
        wire.initialize({"general": {"positionEncodings": ["utf-32"]}})
        for uri, rows in texts.items():
            wire.open(uri, "\n".join(rows))
        for number in range(1, edits + 1):
            uri, rows = random.choice(list(texts.items()))
            start, end, text = random_edit(random, rows)
            if len(rows) > _MOST_ROWS:
                end = (min(end[0] + 30, len(rows) - 1), 999)
            rows[start[0] : end[0] + 1] = apply_edit(rows, start, end, text)
            wire.change(uri, start, end, text)
            wire.hints(uri, start[0], start[0] + 20)
            if number % (edits // 5) == 0:
                memory.append(resident_megabytes(wire.process.pid))
        for uri, rows in texts.items():
            wire.open(fresh := uri.replace("edited", "fresh"), "\n".join(rows))
            wire.findings(uri)
            wire.save(uri)
            assert wire.findings(uri) == wire.findings(fresh), rows
            assert wire.hints(uri) == wire.hints(fresh), rows
    return memory


def measure(inputs):
    memory = soak(inputs.random, files=50, edits=100_000)
    return [
        ["Edits", *(f"{20_000 * fifth:,}" for fifth in range(1, 6))],
        ["Memory", *(f"{megabytes:.0f} MB" for megabytes in memory)],
    ]
