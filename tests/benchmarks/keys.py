"""How the cost of a key grows with the file, in the cases that are hardest on the server."""

import time
from collections import defaultdict
from itertools import cycle, islice
from statistics import median

from syllabify_lsp.markup.formats import MARKDOWN, PLAIN
from tests.benchmarks.inputs import SONNET_BOOK
from tests.benchmarks.server import KEYSTROKE
from tests.benchmarks.timing import SYLLABIFY, ms, run, timed
from tests.wire import Wire, between

SIZES = (1_000, 8_000)
FORMATS = {"Markdown": MARKDOWN, "Plain text": PLAIN}
CASES = {
    "One stanza of blank verse": ("blank-verse", None, None),
    "The same, with an `ignore` on every 20th line": ("blank-verse", None, 20),
    "The same, in stanzas of 14": ("blank-verse", 14, 20),
    "One stanza of couplets, with the same comments": ("couplet", None, 20),
    "Lyrics, in stanzas of 4": ("lyrics", 4, None),
}


def measure(inputs):
    few, many = (f"{size:,}" for size in SIZES)
    columns = [it for name in FORMATS for it in (f"{name}, {few} lines", many, "Ratio")]
    rows = [["Case", "Work", *columns]]
    for name, shape in CASES.items():
        cells = defaultdict(list)
        for format in FORMATS.values():
            small, large = (_use(inputs, format, _text(format, size, *shape)) for size in SIZES)
            for work in small:
                cells[work] += _compared(small[work], large[work])
        for work in cells:
            rows.append([name, work, *cells[work]])
            name = ""
    checks = []
    for format in FORMATS.values():
        texts = [_text(format, 2 * size, "couplet", 14, 20) for size in SIZES]
        files = (inputs.write(f"poem{format.extensions[0]}", text) for text in texts)
        checks += _compared(*(run([SYLLABIFY, "check", "--exit-zero", it]).seconds for it in files))
    return [*rows, ["Twice as many lines of couplets", "`check`", *checks]]


def _compared(small, large):
    return [ms(small), ms(large), f"{large / small:.1f}"]


def _text(format, size, form, stanza, ignore_every):
    lines = [line.strip() for line in SONNET_BOOK.read_text().split("\n") if line.strip()]
    rows = [format.comment.around(f"syllabify: form={form}"), ""]
    ignore = " " + format.comment.around("syllabify: ignore")
    for number, line in enumerate(islice(cycle(lines), size), 1):
        rows.append(line + ignore if ignore_every and number % ignore_every == 0 else line)
        if stanza and number % stanza == 0:
            rows.append("")
    return "\n".join(rows)


def _use(inputs, format, text):
    """Medians, of keys and of code actions at places all over the file."""
    uri, rows = f"file:///nowhere/poems{format.extensions[0]}", text.split("\n")
    verse = [row for row, line in enumerate(rows) if line[:1].isalpha()]
    times = defaultdict(list)

    def press(key, start, end, text):
        time.sleep(KEYSTROKE)
        pressed = time.perf_counter()
        wire.change(uri, start, end, text)
        wire.hints(uri, max(start[0] - 30, 0), start[0] + 30)
        times[key].append(time.perf_counter() - pressed)
        wire.findings(uri)

    with Wire() as wire:
        wire.initialize()
        wire.open(uri, text)
        wire.findings(uri)
        for row in inputs.random.sample(verse, 8):
            for column, letter in enumerate("often "):
                press("A letter", (row, column), (row, column), letter)
            # Inside a line Enter makes two of it, and at its end it parts the stanza.
            for column in (len("often "), len("often " + rows[row])):
                press("Enter", (row, column), (row, column), "\n")
                press("Backspace, to undo it", (row, column), (row + 1, 0), "")
            where = {"range": between((row, 0), (row, 0)), "context": {"diagnostics": []}}
            times["A code action"].append(timed(wire.about, uri, "codeAction", **where))
    return {work: median(each) for work, each in times.items()}
