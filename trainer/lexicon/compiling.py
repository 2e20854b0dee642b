"""Packs pronunciations, splits and frequencies as the runtime reads them."""

import math
import re
import struct
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path

import marisa_trie
import wordfreq

from syllabify_lsp.speech.folding import unaccented
from syllabify_lsp.speech.ipa import PHONEMES
from syllabify_lsp.speech.lexicon import dictionary as lexicon
from syllabify_lsp.speech.normalize.language import LANGUAGES
from syllabify_lsp.speech.parts import spelled
from trainer.lexicon.entries import entries, is_spelled_out
from trainer.lexicon.splitting import Pair, Split, Splitter
from trainer.words.sources import count_vowels, hyphenations, part_of

FOREIGN_WORDS = 20_000  # of each language
FOREIGN_MARGIN = 0.3  # how much higher their Zipf frequency must be there than in English


def build() -> None:
    pronounced, hyphenated = entries(), hyphenations()
    splitter = Splitter(pronounced, _zipf_frequencies("en"))
    splitter.learn({w: split for w, split in hyphenated.items() if part_of(w) != "held-out"})
    splits = splitter.splits([(word, p) for word, said in pronounced.items() for p in said])
    # Replaced whole, since a running server has the old file mapped.
    draft = Path(lexicon.LEXICON + ".new")
    draft.write_bytes(pack(pronounced, splits, foreign_words()))
    draft.replace(lexicon.LEXICON)


def foreign_words() -> dict[str, int]:
    """Each word, without its accents, and a bit for each language that it belongs to."""
    english = _zipf_frequencies("en")
    words: dict[str, int] = {}
    for bit, language in enumerate(LANGUAGES):
        for written, frequency in list(_zipf_frequencies(language).items())[:FOREIGN_WORDS]:
            word = unaccented(written)
            if (
                re.fullmatch("[a-z]{2,}", word)
                and frequency > english.get(word, 0) + FOREIGN_MARGIN
            ):
                words[word] = words.get(word, 0) | 1 << bit
    return words


def pack(
    pronounced: Mapping[str, Sequence[str]],
    splits: Mapping[Pair, Split],
    foreign: Mapping[str, int],
) -> bytes:
    trie, foreign_trie = marisa_trie.Trie(pronounced), marisa_trie.Trie(foreign)
    words = sorted(pronounced, key=trie.__getitem__)
    records = [
        lexicon.END_OF_READING.join(_record(word, p, splits[word, p]) for p in pronounced[word])
        for word in words
    ]
    counts = [bytes(dict.fromkeys(map(count_vowels, pronounced[word]))) for word in words]
    count_sets = sorted(set(counts))
    zipf = _zipf_frequencies("en")
    return lexicon.LAYOUT.pack(
        {
            "trie": trie.tobytes(),
            "count_sets": lexicon.END_OF_READING.join(count_sets),
            "counts": bytes(map(count_sets.index, counts)),
            "frequencies": bytes(round(zipf.get(word, 0) * lexicon.ZIPF_STEPS) for word in words),
            "offsets": struct.pack(f"<{len(words) + 1}I", 0, *accumulate(map(len, records))),
            "readings": b"".join(records),
            "foreign_trie": foreign_trie.tobytes(),
            "languages": bytes(foreign[w] for w in sorted(foreign, key=foreign_trie.__getitem__)),
        }
    )


def _zipf_frequencies(language: str) -> dict[str, float]:
    """The commonest word first."""
    shares = wordfreq.get_frequency_dict(language, "best" if language == "en" else "small")
    return {word: math.log10(share) + 9 for word, share in shares.items()}


def _record(word: str, phonemes: str, syllables: Sequence[str]) -> bytes:
    if is_spelled_out(word, phonemes):
        syllables = spelled(word)[0].syllables
    # An abbreviation, such as "blvd", may have more vowels than letters to share among them.
    syllables = [syllable or word[-1] for syllable in syllables]
    is_cut = "".join(syllables) == word
    spelling = bytes(map(len, syllables)) if is_cut else " ".join(syllables).encode()
    return bytes(map(PHONEMES.index, phonemes.split())) + lexicon.END_OF_PHONEMES + spelling
