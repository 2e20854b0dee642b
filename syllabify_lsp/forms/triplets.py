"""Three lines on one rhyme, among couplets."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from syllabify_lsp.forms.form import FIRST_SPARE_LETTER, Form
from syllabify_lsp.forms.repetition import Words
from syllabify_lsp.speech.phonemizer import Phonemizer

if TYPE_CHECKING:
    from syllabify_lsp.prosody.rhyme.rhymer import Rhymer


def with_triplets(
    form: Form, words: Sequence[Words], rhymer: "Rhymer", *, unfinished: bool = False
) -> Form:
    """The form written out for these lines, if they have triplets and come out even with them."""
    sizes = list(_rhyme_sizes(words, rhymer))
    if 3 not in sizes or (sizes[-1] == 1 and not unfinished):
        return form
    sizes[-1] = max(sizes[-1], 2)
    scheme = "".join(chr(FIRST_SPARE_LETTER + number) * size for number, size in enumerate(sizes))
    return form.resized(len(scheme))._replace(repeat=False, triplets=False, schemes=(scheme,))


def opens_with_couplets(texts: Sequence[str], phonemizer: Phonemizer) -> bool:
    """Whether lines from the middle of a stanza are in step: no triplet above has put them out."""
    from syllabify_lsp.prosody.rhyme.endings import Endings
    from syllabify_lsp.prosody.rhyme.kinds import exact_kind

    ends = list(map(Endings(phonemizer.lexicon).of, phonemizer.read(texts[:7])))
    rhymed = [bool(exact_kind(*ends[at : at + 2])) for at in range(len(ends) - 1)]
    return sum(rhymed[::2]) >= sum(rhymed[1::2])


def _rhyme_sizes(words: Sequence[Words], rhymer: "Rhymer") -> Iterator[int]:
    """A third line joins a couplet only where it has no partner of its own."""

    def rhymes_with_next(line: int) -> bool:
        return line + 1 < len(words) and rhymer.passes(words[line], words[line + 1])

    line = 0
    while line < len(words):
        size = min(2, len(words) - line)
        is_alone = line + 2 < len(words) and not rhymes_with_next(line + 2)
        if is_alone and rhymes_with_next(line) and rhymes_with_next(line + 1):
            size = 3
        yield size
        line += size
