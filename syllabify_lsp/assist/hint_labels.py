"""What the hint at the end of each line of a poem says."""

from collections.abc import Iterator
from typing import NamedTuple

from syllabify_lsp.caches import forgetful
from syllabify_lsp.core import Tally
from syllabify_lsp.forms.form import Length, metrical_length
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.targets import wanted_feet, wanted_syllables
from syllabify_lsp.prosody.metre import FOOT, Metre
from syllabify_lsp.rules.metre import metre_fault
from syllabify_lsp.speech.phonemizer import Phonemizer


class Hint(NamedTuple):
    row: int
    column: int
    label: str  # "5", or "6/7" on a line that cannot fit
    broken: str = ""  # the rule that it breaks


def poem_hints(poem: Poem, phonemizer: Phonemizer) -> Iterator[Hint]:
    metre = poem.form.metre if poem.form else None
    wants = zip(wanted_syllables(poem), wanted_feet(poem), strict=True)
    for line, tally, (wanted, feet) in zip(poem.lines, poem.tallies, wants, strict=True):
        if wanted and wanted.miss(tally):
            yield Hint(line.row, line.end, f"{tally.usual}/{_brief(wanted)}", "syllable-count")
        elif metre and feet and tally.usual and not wanted:
            yield Hint(line.row, line.end, *_in_metre(phonemizer, line.text, tally, metre, feet))
        elif tally.usual:
            yield Hint(line.row, line.end, str(wanted.nearest(tally) if wanted else tally.usual))


@forgetful(1 << 12)
def _in_metre(
    phonemizer: Phonemizer, text: str, tally: Tally, metre: Metre, feet: int
) -> tuple[str, str]:
    """A line's label, and the rule that it breaks. Kept, as an edit leaves most lines alone."""
    full = feet * len(FOOT[metre])
    usual = Length(full, full) if metre == "iambic" else metrical_length(metre, feet)
    if usual.miss(tally):
        # To pronounce a word at each key as it is typed would hold the hints up.
        (words,) = phonemizer.read([text], roughly=True)
        if (fault := metre_fault(words, metre, feet)) and fault.excess:
            return f"{tally.usual}/{tally.usual - fault.excess}", "metre"
    return str(usual.nearest(tally)), ""


def _brief(length: Length) -> str:
    return str(length.least) if length.least == length.most else f"{length.least}-{length.most}"
