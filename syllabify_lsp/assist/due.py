"""What a poem's earlier lines ask of the line that is being written."""

import re
from collections.abc import Iterator

from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.targets import due_endings, with_places
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.speech.folding import WORD, plain_spelling


def chain_above(analysis: Analysis, row: int) -> Poem | None:
    """All the lines above a row, in a poem whose stanzas are linked, with a place for the next."""
    for poem in reversed(list(analysis.poems_over(max(row - 2, 0), row))):
        size = sum(line.row < row for line in poem.lines)
        if size and poem.form and poem.form.chain and row - poem.lines[size - 1].row <= 2:
            above = Poem(poem.lines[:size], poem.tallies[:size], (size,), poem.form)
            return with_places(above, analysis.engine.prosody, unfinished=True)
    return None


def endings_to_offer(above: Poem, text: str, prosody: Prosody) -> Iterator[tuple[str, int]]:
    """Each word or phrase that is due, and how many of its characters the line has so far."""
    line = plain_spelling(text)
    starts = [word.start() for word in re.finditer(WORD, line)]
    if not line[-1:].isalnum():
        starts.append(len(line))
    for ending in due_endings(above, len(above.lines), text, prosody):
        plain = plain_spelling(ending)
        if line.rstrip(" ,.;:!?—–-").endswith(f" {plain}"):
            continue
        typed = [len(line) - start for start in starts if plain.startswith(line[start:])]
        if typed and typed[0] < len(plain):
            yield ending, typed[0]
