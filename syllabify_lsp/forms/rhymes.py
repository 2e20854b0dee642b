"""All the rhymes of a poem, heard as its form hears them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from syllabify_lsp.core import Word
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.repetition import stems
from syllabify_lsp.prosody.rhyme.inner import RhymingWords, inner_rhymes
from syllabify_lsp.prosody.rhyme.rhymer import Rhymer, letters_of
from syllabify_lsp.speech.folding import plain_spelling


class Rhymes(NamedTuple):
    """Each field has an item for each line."""

    letters: list[str]
    inner: list[list[RhymingWords]]


def rhymes_of(
    poem: Poem, words: Sequence[tuple[Word, ...]], rhymer: Rhymer, *, inner: bool = True
) -> Rhymes:
    """Those inside lines take as long to find as the scheme, and may be left out."""
    stanzas = [words[stanza] for stanza in poem.stanza_slices]
    labels = rhymer.labels(stanzas, by_ear=poem.is_song)
    if poem.form and poem.form.repeats_words:
        labels = _with_repeats(labels, words)
    letters = list(map(letters_of, labels))
    if not inner:
        return Rhymes(letters, [[] for _ in words])
    return Rhymes(letters, inner_rhymes(stanzas, labels, rhymer.endings, by_ear=poem.is_song))


def _with_repeats(labels: Sequence[int], words: Sequence[tuple[Word, ...]]) -> list[int]:
    """A last word that comes back keeps its label, however far off, and no label is skipped."""
    of_stem: dict[str, int] = {}
    numbers: dict[int, int] = {}
    relabelled = []
    for label, said in zip(labels, words, strict=True):
        own = stems(plain_spelling(said[-1].text)) if said else set()
        label = min((of_stem[stem] for stem in own if stem in of_stem), default=label)
        of_stem.update(dict.fromkeys(own, label))
        relabelled.append(numbers.setdefault(label, len(numbers)))
    return relabelled


def rhyming_words(words: Sequence[tuple[Word, ...]], rhymes: Rhymes) -> list[list[RhymingWords]]:
    """For each line, all that rhymes with anything, at its end or inside it."""
    lines_with = Counter(rhymes.letters)
    found = []
    for said, letter, inner in zip(words, rhymes.letters, rhymes.inner, strict=True):
        if said and lines_with[letter] > 1 and not (inner and inner[-1].end == said[-1].end):
            inner = [*inner, RhymingWords(said[-1].start, said[-1].end, letter)]
        found.append(inner)
    return found
