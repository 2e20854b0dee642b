"""Actions that put a word in the user's word list."""

from collections.abc import Iterator, Sequence
from unicodedata import normalize

from syllabify_lsp.assist.fixes.word_fixes import changes_needed
from syllabify_lsp.assist.places import Place, word_at
from syllabify_lsp.core import Word, plural
from syllabify_lsp.speech.phonemizer import Phonemizer
from syllabify_lsp.speech.restress import ACUTE
from syllabify_lsp.speech.word_classes import is_function_word

WordEntry = tuple[str, int | str]  # a word, and its count or its split

_MOST_DOUBTED = 3
_MOST_STRESSED = 6  # syllables, in a word whose stress an action sets
_LONGEST_WORD = 80  # characters


def entry_title(entry: WordEntry) -> str:
    word, value = entry
    if isinstance(value, int):
        return f"Count “{word}” as {plural(value, 'syllable')}"
    return f"Stress “{word}” as {value}"


def fixing_recounts(place: Place, phonemizer: Phonemizer) -> Iterator[WordEntry]:
    """Counts that would fix a line."""
    changes = [change for change in changes_needed(place.poem, place.number) if change][:1]
    return _recounts(_doubted(place, phonemizer), changes)


def restressings(place: Place, phonemizer: Phonemizer) -> Iterator[WordEntry]:
    """Other stresses, for a line that is out of metre."""
    return _other_stresses(_doubted(place, phonemizer))


def nearby_entries(place: Place, phonemizer: Phonemizer) -> list[WordEntry]:
    """For the word at the cursor: a syllable more, one fewer, and each other stress."""
    (words,) = phonemizer.read([place.line.text])
    pointed = [word] if (word := word_at(words, place.offset)) else []
    return [*_recounts(pointed, (1, -1)), *_other_stresses(pointed)]


def _doubted(place: Place, phonemizer: Phonemizer) -> list[Word]:
    """The word at the cursor, and a few that no dictionary has."""
    (words,) = phonemizer.read([place.line.text])
    doubted = [word for word in words if word.readings[0].source != "dictionary"][:_MOST_DOUBTED]
    # The cursor rests at the start of a faulty line, or at its end, with no word in doubt.
    if 0 < place.offset < len(place.line.text) and (pointed := word_at(words, place.offset)):
        doubted.insert(0, pointed)
    return list(dict.fromkeys(doubted))


def _recounts(words: Sequence[Word], changes: Sequence[int]) -> Iterator[WordEntry]:
    for word in words:
        text, usual = word.text, word.readings[0]
        # Nobody says "the" in two syllables, and one slip would spoil every count.
        if is_function_word(text) or " " in text or len(text) > _LONGEST_WORD:
            continue
        most = max(len(text), 2 * len(usual.stress))
        counts = (len(usual.stress) + change for change in changes)
        yield from ((text, count) for count in counts if 0 < count <= most)


def _other_stresses(words: Sequence[Word]) -> Iterator[WordEntry]:
    for word in words:
        text, usual = word.text, word.readings[0]
        pieces = [piece.lower().strip("-") for piece in usual.syllables]
        is_spelled = "".join(usual.syllables) == text and all(map(_has_letter, pieces))
        # An accent in the text would overrule the word list.
        if not is_spelled or len(pieces) > _MOST_STRESSED or ACUTE in normalize("NFD", text):
            continue
        for index, level in enumerate(usual.stress):
            if level != "1" and len(pieces) > 1:
                yield text, "-".join([*pieces[:index], pieces[index].upper(), *pieces[index + 1 :]])


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))
