"""How each line of a song differs from its counterpart."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from syllabify_lsp.core import plural
from syllabify_lsp.forms.poem import Counterpart, Poem
from syllabify_lsp.forms.targets import wanted_syllables
from syllabify_lsp.prosody.prosody import Prosody

if TYPE_CHECKING:
    from syllabify_lsp.prosody.tune import Clash


class Difference(NamedTuple):
    counterpart: Counterpart | None = None
    is_extra: bool = False  # a line more than the stanza that sets its tune
    syllables: int = 0  # more than the counterpart, or fewer
    clashes: tuple["Clash", ...] = ()

    @property
    def brief(self) -> str:
        """As short as a hint must be; empty if the line is sung like its counterpart."""
        if self.is_extra:
            return "extra line"
        if self.syllables:
            return f"{self.syllables:+}"
        words = ", ".join(clash.word.text[:20] for clash in self.clashes[:2])
        return words and f"stress: {words}{'…' if self.clashes[2:] else ''}"

    @property
    def in_words(self) -> str:
        if self.counterpart is None:
            return "a line more than the first time" if self.is_extra else ""
        other = f'"{self.counterpart.text[:160]}"'
        if self.counterpart.section:
            other += f" in {self.counterpart.section}"
        if self.syllables:
            more = "more" if self.syllables > 0 else "fewer"
            return f"{plural(abs(self.syllables), 'syllable')} {more} than {other}"
        if self.clashes:
            words = ", ".join(f'"{clash.word.text[:80]}"' for clash in self.clashes)
            return f"{words} against the tune of {other}"
        return f"sung like {other}"


def differences(poem: Poem, prosody: Prosody) -> Iterator[Difference]:
    """One for each line, of any poem."""
    if not poem.is_song:
        yield from [Difference()] * len(poem.lines)
        return
    extra = set(extra_lines(poem))
    for number, wanted in enumerate(wanted_syllables(poem)):
        counterpart, tally = poem.counterpart_of(number), poem.tallies[number]
        if not (counterpart and wanted):
            yield Difference(is_extra=number in extra)
        elif wanted.miss(tally):
            yield Difference(counterpart, syllables=tally.usual - counterpart.tally.usual)
        else:
            yield Difference(counterpart, clashes=_clashes(poem, number, counterpart, prosody))


def extra_lines(poem: Poem) -> Iterator[int]:
    for stanza, section in zip(poem.stanza_slices, poem.sections, strict=False):
        if section.wanted_lines:
            yield from (it for it in range(stanza.start, stanza.stop) if not poem.counterparts[it])


def _clashes(
    poem: Poem, number: int, counterpart: Counterpart, prosody: Prosody
) -> tuple["Clash", ...]:
    """Where both lines may be sung at several lengths, those of the best."""
    text, both = poem.lines[number].text, poem.tallies[number].mask & counterpart.tally.mask
    if text == counterpart.text or not (both and counterpart.is_english):
        return ()
    tunes = map(counterpart.tune, counterpart.tally._replace(mask=both).possible)
    return min((prosody.tunes.clashes(text, tune) for tune in tunes), key=len)
