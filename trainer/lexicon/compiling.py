"""Packs pronunciations, splits and frequencies as the runtime reads them."""

import math
import re
import struct
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple, get_args

import marisa_trie
import wordfreq

from syllabify_lsp.core import Accent
from syllabify_lsp.speech.folding import unaccented
from syllabify_lsp.speech.ipa import PHONEMES
from syllabify_lsp.speech.lexicon import dictionary as lexicon
from syllabify_lsp.speech.normalize.language import LANGUAGES
from syllabify_lsp.speech.parts import spelled
from trainer.accents import sources
from trainer.accents.listed import as_listed, usual_count
from trainer.lexicon.entries import entries, is_spelled_out
from trainer.lexicon.splitting import Pair, Split, Splitter, corrected_splits
from trainer.lexicon.weak_forms import listed_weak_forms, weak_forms
from trainer.paths import replace_file
from trainer.words.sources import count_vowels, hyphenations, part_of

FOREIGN_WORDS = 20_000  # of each language
FOREIGN_MARGIN = 0.3  # how much higher their Zipf frequency must be there than in English


class Entry(NamedTuple):
    said: Sequence[str]  # in every accent's counts, the usual American way first
    weak: Collection[str]
    counts: Mapping[Accent, Sequence[int]]  # the usual one first


def in_every_accent(american: Mapping[str, Sequence[str]]) -> dict[str, Entry]:
    others = [(name, source, source.pronunciations()) for name, source in sources().items()]
    listed_weak, words = listed_weak_forms(), {}
    for word, own in american.items():
        said, weak = list(own), {*weak_forms(own), *listed_weak.get(word, ())}
        usual = {}
        for accent, source, listed in others:
            said += source.shortened(word, said)
            clipped = as_listed(said, listed.get(word, ()))
            said += clipped
            weak.update(clipped)  # no American would rhyme these
            usual[accent] = usual_count(said, listed.get(word, ()))
        counts = list(map(count_vowels, said))
        by_accent = {accent: [count, *counts] for accent, count in usual.items()}
        words[word] = Entry(said, weak, {**by_accent, "any": counts, "us": counts[: len(own)]})
    return words


def build() -> None:
    words = in_every_accent(entries())
    pronounced = {word: entry.said for word, entry in words.items()}
    pairs = [(word, phonemes) for word, said in pronounced.items() for phonemes in said]
    splitter = trained_splitter(pronounced)
    splits = splitter.splits(pairs, hyphenations(names_last=True), corrected_splits())
    replace_file(lexicon.LEXICON, pack(words, splits, foreign_words()))


def trained_splitter(pronounced: Mapping[str, Sequence[str]]) -> Splitter:
    splitter = Splitter(pronounced, _zipf_frequencies("en"))
    splitter.learn({w: split for w, split in hyphenations().items() if part_of(w) != "held-out"})
    return splitter


def foreign_words() -> dict[str, int]:
    """Each word, without its accents, and a bit for each language that it belongs to."""
    english = _zipf_frequencies("en")
    words: dict[str, int] = {}
    for bit, language in enumerate(LANGUAGES):
        for written, frequency in list(_zipf_frequencies(language).items())[:FOREIGN_WORDS]:
            word = unaccented(written)
            is_commoner = frequency > english.get(word, 0) + FOREIGN_MARGIN
            if is_commoner and re.fullmatch("[a-z]{2,}", word):
                words[word] = words.get(word, 0) | 1 << bit
    return words


def pack(
    entry: Mapping[str, Entry], splits: Mapping[Pair, Split], foreign: Mapping[str, int]
) -> bytes:
    trie, foreign_trie = marisa_trie.Trie(entry), marisa_trie.Trie(foreign)
    words = sorted(entry, key=trie.__getitem__)
    records = [
        lexicon.END_OF_READING.join(
            _record(word, phonemes, splits[word, phonemes], phonemes in entry[word].weak)
            for phonemes in entry[word].said
        )
        for word in words
    ]
    counts = {
        f"{accent} counts": [bytes(dict.fromkeys(entry[word].counts[accent])) for word in words]
        for accent in get_args(Accent)
    }
    count_sets = sorted(set(chain(*counts.values())))
    zipf = _zipf_frequencies("en")
    return lexicon.LAYOUT.pack(
        {
            "trie": trie.tobytes(),
            "count_sets": lexicon.END_OF_READING.join(count_sets),
            **{section: bytes(map(count_sets.index, each)) for section, each in counts.items()},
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


def _record(word: str, phonemes: str, syllables: Sequence[str], is_weak: bool) -> bytes:
    if is_spelled_out(word, phonemes):
        syllables = spelled(word)[0].syllables
    # An abbreviation, such as "blvd", may have more vowels than letters to share among them.
    syllables = [syllable or word[-1] for syllable in syllables]
    is_cut = "".join(syllables) == word
    spelling = bytes(map(len, syllables)) if is_cut else " ".join(syllables).encode()
    mark = lexicon.WEAK_FORM if is_weak else b""
    return mark + bytes(map(PHONEMES.index, phonemes.split())) + lexicon.END_OF_PHONEMES + spelling
