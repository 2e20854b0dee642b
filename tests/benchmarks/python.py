"""The Python functions, in a process that has called each before, on text that is new to it."""

from statistics import median

import syllabify_lsp
from tests.benchmarks.timing import ms, timed


def measure(inputs):
    rows = [["Call", "One haiku", "10,000 lines"]]
    for call in (syllabify_lsp.count, syllabify_lsp.check, syllabify_lsp.scan):
        poems = inputs.haiku(1_000).split("\n\n")[1:]
        small = median(timed(call, poem, path="a.haiku") for poem in poems)
        large = timed(call, inputs.haiku(10_000), path="a.md")
        rows.append([f"`{call.__name__}`", ms(small), ms(large)])
    guess = median(timed(syllabify_lsp.pronounce, inputs.new_word()) for _ in range(50))
    return [*rows, ["`pronounce`, a made-up word", ms(guess), ""]]
