"""The user's own dictionary, the `[words]` of the settings."""

import re
from collections.abc import Iterator, Mapping, Sequence

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.speech.clitics import readings_with_clitic
from syllabify_lsp.speech.folding import fold, unaccented
from syllabify_lsp.speech.ipa import PHONEMES
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.normalize.homographs import HOMOGRAPHS
from syllabify_lsp.speech.parts import SIBILANTS, OwnReading, OwnWords, derived_reading

Entries = Mapping[str, Sequence[int | str]]  # each a count, a split or ARPAbet

_SIBILANT_SPELLINGS = ("s", "x", "z", "ch", "sh", "ce", "ge", "se", "ze")
_EXAMPLES = 'a split like "GA-rage", or ARPAbet like "G AE1 R AA0 ZH"'


def as_looked_up(word: str) -> str:
    return unaccented(fold(word)[0])


def own_reading(word: str, value: int | str) -> OwnReading:
    """One way to say a word. SyllabifyError if the text is no split of it, and no ARPAbet."""
    if isinstance(value, int):
        return OwnReading(value)
    pieces = re.split("[-·]", fold(value.strip())[0])
    if len(value.split()) == 1 and _letters("".join(pieces)) == _letters(word):
        return _from_split(pieces)
    if pieces[1:]:
        raise SyllabifyError(f'"{value[:80]}" does not spell the word; expected {_EXAMPLES}')
    return _from_arpabet(value.upper().split())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, as_looked_up(text)))


def _from_split(pieces: Sequence[str]) -> OwnReading:
    syllables = tuple(map(_letters, pieces))
    if not all(syllables):
        raise SyllabifyError("a syllable of the split is empty")
    stressed = [index for index, piece in enumerate(pieces) if piece.isupper() or not pieces[1:]]
    if stressed[:1] == [0] and stressed[1:] and len(pieces[0]) == 1:  # a name, as in "I-RENE"
        del stressed[0]
    if len(stressed) != 1:
        raise SyllabifyError('put the one syllable with the main stress in capitals: "GA-rage"')
    return OwnReading(len(syllables), syllables, stressed[0])


def _from_arpabet(sounds: Sequence[str]) -> OwnReading:
    for sound in sounds:
        if sound + "1" in PHONEMES:
            raise SyllabifyError(f"the vowel {sound} needs its stress: {sound}0, 1 or 2")
        if sound not in PHONEMES:
            raise SyllabifyError(f'"{sound[:80]}" is no phoneme; expected a count, {_EXAMPLES}')
    phonemes = " ".join(sounds)
    if not (count := sum(map(str.isdigit, phonemes))):
        raise SyllabifyError(f"no vowel; expected a count, {_EXAMPLES}")
    return OwnReading(count, phonemes=phonemes)


def own_words(lexicon: Lexicon, entries: Entries) -> OwnWords:
    """The words as tokens are looked up, with their inflections."""
    given = {
        as_looked_up(word): tuple([own_reading(word, value) for value in values])
        for word, values in entries.items()
        if word and values
    }
    carried = {}
    for word, readings in given.items():
        for form, clitic in _inflections(lexicon, word, readings[0]):
            carried[form] = tuple([_inflected(lexicon, word, it, form, clitic) for it in readings])
    return carried | given


def _inflections(lexicon: Lexicon, word: str, usual: OwnReading) -> Iterator[tuple[str, str]]:
    """Each spelling, with the clitic that sounds like its ending."""
    takes_es = _adds_syllable(lexicon, word, usual, "'s") and word[-1] != "e"
    plurals = [word + ("es" if takes_es else "s")]
    if word[-1] == "y":
        plurals.append(word[:-1] + "ies")
    for form in (word + "'s", *plurals):
        # A setting for "hi" says nothing of "his".
        if lexicon.frequency(form) < max(lexicon.frequency(word) + 0.5, 5):
            yield form, "'s"
    # A bare count may be a slurring, and "REC-ord" is not the stem of "recorded".
    if usual == OwnReading(usual.count) or word in HOMOGRAPHS:
        return
    stems = (word, word.removesuffix("e"), word + word[-1], re.sub("y$", "i", word))
    endings = {"ed": "'d", "'d": "'d", "ing": "'ing"}
    for ending, clitic in endings.items():
        for form in [stem + ending for stem in stems]:
            if form not in lexicon or _starts_as(lexicon, form, word):
                yield form, clitic


def _starts_as(lexicon: Lexicon, form: str, word: str) -> bool:
    """Whether the lexicon says the one as it says the other, with more: "hoped" is no "hop"."""
    stems = tuple([re.sub(r"\d", "", reading.phonemes) for reading in lexicon.readings(word)])
    return any(re.sub(r"\d", "", it.phonemes).startswith(stems) for it in lexicon.readings(form))


def _inflected(lexicon: Lexicon, word: str, own: OwnReading, form: str, clitic: str) -> OwnReading:
    if own.phonemes:
        said = readings_with_clitic(derived_reading([word], own.phonemes), clitic)[0]
        return OwnReading(len(said.stress), phonemes=said.phonemes)
    is_longer = _adds_syllable(lexicon, word, own, clitic)
    count = own.count + 1 if is_longer else own.count
    if not own.syllables:
        return OwnReading(count)
    earlier = own.syllables[:-1]
    rest = _letters(form)[len("".join(earlier)) :]
    cut = -3 if clitic == "'ing" else -1 if "'" in form else -2
    last = (rest[:cut], rest[cut:]) if is_longer else (rest,)
    return OwnReading(count, (*earlier, *last), own.stressed)


def _adds_syllable(lexicon: Lexicon, word: str, own: OwnReading, clitic: str) -> bool:
    if clitic == "'ing":
        return True
    listed = [it.phonemes for it in lexicon.readings(word) if len(it.stress) == own.count]
    if phonemes := own.phonemes or "".join(listed[:1]):
        return phonemes.rpartition(" ")[2] in (SIBILANTS if clitic == "'s" else ("T", "D"))
    return word.endswith(_SIBILANT_SPELLINGS if clitic == "'s" else ("t", "d", "te", "de"))
