"""Scores the British readings of words that they were not learnt from."""

from collections.abc import Iterator

from syllabify_lsp.core import Reading
from syllabify_lsp.prosody.rhyme.sounds import sounds_of
from syllabify_lsp.speech.accent import AccentConverter
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.lexicon.guess import BRITISH_SHORT
from trainer.accents.gb import pronunciations, shortened
from trainer.accents.listed import in_syllables, listed_counts
from trainer.scoring import Options, share_true, table_head, table_row
from trainer.words.sources import count_vowels, part_of


def british(options: Options) -> Iterator[str]:
    """Britfone's own entries are left out, as they are for a word that it lacks."""
    lexicon, converter = Lexicon(accent="us"), AccentConverter("gb")
    listed = {word: said for word, said in pronunciations().items() if word in lexicon}
    held_out = [word for word in listed if part_of(word) == "held-out"]
    usual = {word: lexicon.readings(word)[0] for word in held_out}
    yield table_head("Britfone's held-out words", "Whole word", "Rhyming part")
    converted = {word: converter.predicted(reading) for word, reading in usual.items()}
    for name, readings in ("As Americans say them", usual), ("Converted", converted):
        pairs = [(it.phonemes, _like(it, listed[word])) for word, it in readings.items()]
        whole = [said in right for said, right in pairs]
        rhyming = [_rime(said) in map(_rime, right) for said, right in pairs]
        yield table_row(name, share_true(whole), share_true(rhyming))
    yield "\n" + table_head("Words in -ary, -ery and -ory", "Every British count is possible")
    for name, words in ("Held out", held_out), ("All", list(listed)):
        allowed = [_allows(lexicon, w, listed[w]) for w in words if BRITISH_SHORT.search(w)]
        yield table_row(name, share_true(allowed))


def _like(reading: Reading, listed: list[str]) -> list[str]:
    return in_syllables(listed, len(reading.stress))


def _rime(phonemes: str) -> list[str]:
    return [sound.rime for sound in sounds_of(phonemes)[:1]]


def _allows(lexicon: Lexicon, word: str, listed: list[str]) -> bool:
    """By the rule alone."""
    american = [reading.phonemes for reading in lexicon.readings(word)]
    counts = list(map(count_vowels, american + shortened(word, american)))
    return set(listed_counts(listed, counts[0])) <= set(counts)
