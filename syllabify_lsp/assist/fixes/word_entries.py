"""Actions that put a word in the user's word list."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.fixes.word_fixes import changes_needed
from syllabify_lsp.assist.places import Place, word_at
from syllabify_lsp.core import Word
from syllabify_lsp.speech.phonemizer import Phonemizer
from syllabify_lsp.speech.word_classes import is_function_word

Recount = tuple[str, int]

_MOST_DOUBTED = 3
_LONGEST_WORD = 80  # characters


def fixing_recounts(place: Place, phonemizer: Phonemizer) -> Iterator[Recount]:
    """Counts that would fix a line: of the word at the cursor, or one that no dictionary has."""
    (words,) = phonemizer.read([place.line.text])
    doubted = [word for word in words if word.readings[0].source != "dictionary"][:_MOST_DOUBTED]
    # The cursor rests at the start of a faulty line, or at its end, with no word in doubt.
    if 0 < place.offset < len(place.line.text) and (pointed := word_at(words, place.offset)):
        doubted.insert(0, pointed)
    return _recounts(list(dict.fromkeys(doubted)), changes_needed(place.poem, place.number)[:1])


def nearby_recounts(place: Place, phonemizer: Phonemizer) -> Iterator[Recount]:
    """A syllable more, and one fewer, for the word at the cursor."""
    (words,) = phonemizer.read([place.line.text])
    pointed = word_at(words, place.offset)
    return _recounts([pointed] if pointed else [], (1, -1))


def _recounts(words: Sequence[Word], changes: Sequence[int]) -> Iterator[Recount]:
    for text, _, _, (usual, *_) in words:
        # Nobody says "the" in two syllables, and one slip would spoil every count.
        if is_function_word(text) or " " in text or len(text) > _LONGEST_WORD:
            continue
        most = max(len(text), 2 * len(usual.stress))
        counts = (len(usual.stress) + change for change in changes)
        yield from ((text, count) for count in counts if 0 < count <= most)
