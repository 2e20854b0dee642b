"""Scansions for the editor, which asks again and again for the same poems."""

from collections import OrderedDict
from collections.abc import Hashable, Iterator, Sequence
from math import lcm
from typing import TYPE_CHECKING, NamedTuple

from syllabify_lsp.assist.places import Place
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.prosody.metre import WEIGHED_TOGETHER, Metre

if TYPE_CHECKING:
    from syllabify_lsp.engine.scan import ScannedPoem

LONGEST = 40  # lines; a longer poem is scanned a stanza at a time, so that an edit costs little
_MOST_LINES = 20_000


class LineMarks(NamedTuple):
    """The little of a line's scansion that is shown all through a file, and so is worth keeping."""

    stress: str
    stressed: tuple[int, ...]  # where each stressed syllable starts and ends in the text
    rhyme: str  # empty if no lines of the poem rhyme
    metre: Metre | None


def scan_parts(poem: Poem) -> Iterator[Poem]:
    """The parts of a poem that are scanned together."""
    pattern = poem.form.lines if poem.form else 1
    if len(poem.lines) <= max(LONGEST, pattern):
        yield poem
        return
    # Each line keeps its place in the pattern, and the lines that it is weighed with.
    unit = lcm(pattern, WEIGHED_TOGETHER) if poem.form and poem.form.metre else pattern
    size = max(LONGEST - LONGEST % unit, unit)
    for stanza in poem.stanza_slices:
        for start in range(stanza.start, stanza.stop, size):
            yield poem.part(slice(start, min(start + size, stanza.stop)))


def part_with(place: Place) -> Poem:
    """The part that is scanned together with a place's line."""
    return next(part for part in scan_parts(place.poem) if place.line in part.lines)


class ScansionCache:
    """Kept by content, the most recently used. For one thread."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._known: OrderedDict[Hashable, list[LineMarks]] = OrderedDict()
        self._lines = 0

    def of(self, poems: Sequence[Poem]) -> list[list[LineMarks]]:
        from syllabify_lsp.engine.scan import scan_all  # it brings NumPy

        keys = list(map(_cache_key, poems))
        if new := {k: poem for k, poem in zip(keys, poems, strict=True) if k not in self._known}:
            scansions = scan_all(self._engine, [*new.values()], inner_rhymes=False)
            for key, scanned in zip(new, scansions, strict=True):
                self._known[key] = list(_line_marks(scanned))
                self._lines += len(scanned.words)
        found = [self._known[key] for key in keys]
        for key in keys:
            self._known.move_to_end(key)
        while self._lines > _MOST_LINES:
            self._lines -= len(self._known.popitem(last=False)[1])
        return found


def _cache_key(poem: Poem) -> Hashable:
    metre = poem.form if poem.form and poem.form.metre else None
    return metre, poem.is_song, poem.sizes, *[line.text for line in poem.lines]


def _line_marks(scanned: "ScannedPoem") -> Iterator[LineMarks]:
    rhymed = len(set(scanned.rhymes)) < len(scanned.rhymes)
    lines = zip(scanned.words, scanned.scansion.lines, scanned.rhymes, strict=True)
    for words, said, rhyme in lines:
        stressed: list[int] = []
        marks = iter(said.stress)
        for word, reading in zip(words, said.readings, strict=True):
            start = word.start
            spelled = sum(map(len, reading.syllables)) == len(word.text)
            for syllable in reading.syllables:
                end = start + len(syllable) if spelled else word.end
                if next(marks) == "+" and end > start:
                    stressed += [start, end]
                    start = end
                elif spelled:
                    start = end
        yield LineMarks(
            said.stress, tuple(stressed), rhyme if rhymed else "", scanned.scansion.metre
        )
