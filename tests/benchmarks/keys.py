"""How the cost of a key grows with the file, in the cases that are hardest on the server."""

import time
from itertools import cycle, islice
from statistics import median

from tests.benchmarks.inputs import SONNET_BOOK
from tests.benchmarks.server import KEYSTROKE, URI
from tests.benchmarks.timing import SYLLABIFY, ms, run, timed
from tests.wire import Wire, between

SIZES = (1_000, 8_000)
IGNORE = " <!-- syllabify: ignore -->"


def measure(inputs):
    cases = {
        "One stanza of blank verse": ("blank-verse", None, None),
        "The same, with an `ignore` on every 20th line": ("blank-verse", None, 20),
        "The same, in stanzas of 14": ("blank-verse", 14, 20),
        "One stanza of couplets, with the same comments": ("couplet", None, 20),
        "Lyrics, in stanzas of 4": ("lyrics", 4, None),
    }
    rows = [["Case", "Work", *(f"{size:,} lines" for size in SIZES), "Ratio"]]
    for name, shape in cases.items():
        small, large = (_use(inputs, _text(size, *shape)) for size in SIZES)
        for work in small:
            ratio = f"{large[work] / small[work]:.1f}"
            rows.append([name, work, ms(small[work]), ms(large[work]), ratio])
            name = ""
    files = [inputs.write(f"{size}.md", _text(2 * size, "couplet", 14, 20)) for size in SIZES]
    small, large = (run([SYLLABIFY, "check", "--exit-zero", file]).seconds for file in files)
    ratio = f"{large / small:.1f}"
    return [*rows, ["Twice as many lines of couplets", "`check`", ms(small), ms(large), ratio]]


def _text(size, form, stanza, ignore_every):
    lines = [line.strip() for line in SONNET_BOOK.read_text().split("\n") if line.strip()]
    rows = [f"<!-- syllabify: form={form} -->", ""]
    for number, line in enumerate(islice(cycle(lines), size), 1):
        rows.append(line + IGNORE if ignore_every and number % ignore_every == 0 else line)
        if stanza and number % stanza == 0:
            rows.append("")
    return "\n".join(rows)


def _use(inputs, text):
    """Medians, of keys and of code actions at places all over the file."""
    verse = [row for row, line in enumerate(text.split("\n")) if line[:1].isalpha()]
    keys, actions = [], []
    with Wire() as wire:
        wire.initialize()
        wire.open(URI, text)
        wire.findings(URI)
        for row in inputs.random.sample(verse, 8):
            for column, letter in enumerate("often "):
                time.sleep(KEYSTROKE)
                start = time.perf_counter()
                wire.change(URI, (row, column), (row, column), letter)
                wire.hints(URI, max(row - 30, 0), row + 30)
                keys.append(time.perf_counter() - start)
                wire.findings(URI)
            where = {"range": between((row, 0), (row, 0)), "context": {"diagnostics": []}}
            actions.append(timed(wire.about, URI, "codeAction", **where))
    return {"A key": median(keys), "A code action": median(actions)}
