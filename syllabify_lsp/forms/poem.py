"""A poem: the lines that belong to it, and the form that it is held to."""

from collections.abc import Sequence
from typing import NamedTuple

from syllabify_lsp.core import NOT_ENGLISH, Tally
from syllabify_lsp.forms.form import Form
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.metre import Tune

Stanza = Sequence[tuple[Line, Tally]]


class Counterpart(NamedTuple):
    """The line that another is sung like. It has no row, so it stays true when either moves."""

    stanza: tuple[str, ...]
    number: int
    tally: Tally
    section: str  # "Verse 1", if it has a label
    is_english: bool  # if not, its stress is unknown

    @property
    def text(self) -> str:
        return self.stanza[self.number]

    def tune(self, length: int) -> Tune:
        return Tune(self.stanza, self.number, length)


class Section(NamedTuple):
    """What a song knows of one of its stanzas."""

    label: str
    wanted_lines: int  # as in the stanza that sets its tune; 0 if it sets one itself


class Poem(NamedTuple):
    lines: tuple[Line, ...]
    tallies: tuple[Tally, ...]
    sizes: tuple[int, ...]  # of its stanzas
    form: Form | None
    title: str | None = None  # once `with_titles` has looked for one
    sections: tuple[Section, ...] = ()  # in a song, one for each stanza
    doubt: str = ""  # how the layout was read, where it could be read another way
    guessed: bool = False  # its form, which nothing declares
    run_together: bool = False  # its lines, in a paragraph
    lacks: str = ""  # "prose" or "verse", under a form that has both
    among_prose: bool = False  # it has no form, and is laid out as a haibun is
    counterparts: tuple[Counterpart | None, ...] = ()  # in a song, one for each line

    @property
    def is_song(self) -> bool:
        return self.form is not None and self.form.follows_first_stanza

    @property
    def stanzas(self) -> list[tuple[Line, ...]]:
        return [self.lines[part] for part in self.stanza_slices]

    @property
    def stanza_slices(self) -> list[slice]:
        slices, start = [], 0
        for size in self.sizes:
            slices.append(slice(start, start + size))
            start += size
        return slices

    def stanza_of(self, number: int) -> slice:
        """The stanza that holds a line."""
        return next(stanza for stanza in self.stanza_slices if number < stanza.stop)

    @property
    def english(self) -> list[str]:
        """The text of each line, but none for a line in another language."""
        pairs = zip(self.lines, self.tallies, strict=True)
        return ["" if tally == NOT_ENGLISH else line.text for line, tally in pairs]

    @property
    def section_labels(self) -> list[str]:
        """For each line, the label of its part of the song, if it has one."""
        labels = [section.label for section in self.sections] or [""] * len(self.sizes)
        return [label for label, size in zip(labels, self.sizes, strict=True) for _ in range(size)]

    def counterpart_of(self, number: int) -> Counterpart | None:
        return self.counterparts[number] if number < len(self.counterparts) else None

    def part(self, lines: slice) -> "Poem":
        """Some lines as a poem of one stanza. In a song they keep their counterparts."""
        kept = self.lines[lines]
        part = Poem(kept, self.tallies[lines], (len(kept),), self.form)
        return part._replace(counterparts=self.counterparts[lines])

    def moved(self, rows: int) -> "Poem":
        return Poem(tuple([line.moved(rows) for line in self.lines]), *self[1:]) if rows else self

    def counted_stanzas(self) -> list[Stanza]:
        counted = list(zip(self.lines, self.tallies, strict=True))
        return [counted[part] for part in self.stanza_slices]


def poem_of(stanzas: Sequence[Stanza], form: Form | None, doubt: str = "") -> Poem:
    lines, tallies = zip(*[counted for stanza in stanzas for counted in stanza], strict=True)
    return Poem(lines, tallies, tuple(map(len, stanzas)), form, doubt=doubt)
