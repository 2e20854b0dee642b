"""Compiles the runtime's own counts for common words.

Most unknown words in a text are among these, and are then counted without loading a network.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeVar

import marisa_trie
from wordfreq import iter_wordlist

from syllabify_lsp.speech.glossary import LONGEST
from syllabify_lsp.speech.lexicon.dictionary import load_lexicon
from syllabify_lsp.speech.lexicon.guess import Guesser
from syllabify_lsp.speech.lexicon.oov_counts import LAYOUT, OOV_COUNTS, Guess
from syllabify_lsp.speech.skim import LINE_BREAK, NEEDS_CARE, ORDINARY, TO_READ, Skimmer
from trainer.thesaurus import wordnet

Value = TypeVar("Value")

_WEBSTER = Path("/usr/share/dict/web2")  # part of macOS and the BSDs; Debian has it in miscfiles
_SPELLED = re.compile("[a-z][a-z']*")
_EVERYDAY = 100_000  # of the commonest words
# What verse makes of each part of speech. "-" is the word, and "=" the word less any final e.
_FORMS = {
    "n": ["-s", "-'s", "='d"],
    "v": ["-s", "=ed", "=ing", "='d", "=eth", "=est", "='st", "=in'", "un=ed", "un=ing"],
    "a": ["un-"],
}


def common_words() -> list[str]:
    """wordfreq's, Webster's and WordNet's in their forms, less those of the lexicon."""
    words = set(iter_wordlist("en"))
    words.update(word + end for word in _WEBSTER.read_text().lower().split() for end in ("", "s"))
    for lemma, part in wordnet.senses():
        spellings = str.maketrans({"-": lemma, "=": lemma.removesuffix("e")})
        words.update(form.translate(spellings) for form in ["-", *_FORMS.get(part, ())])
    words |= {"o'er" + word[4:] for word in words if word.startswith("over")}
    words |= {word[:-2] + "t" for word in words if re.search("([kp]|ss|[cs]h)ed$", word)}
    return [
        word for word in filter(_SPELLED.fullmatch, sorted(words)) if word not in load_lexicon()
    ]


def guesses(words: Sequence[str]) -> Iterator[tuple[str, Guess]]:
    skimmed = Skimmer([], lambda word: None)(words)
    counted = Guesser(load_lexicon()).counts(words)
    for word, marks, counts in zip(words, skimmed, counted, strict=True):
        yield word, Guess(marks == f"{TO_READ}{word} {ORDINARY}{TO_READ}", counts)


def everyday(words: Iterable[str], guessed: Mapping[str, Guess]) -> dict[str, str]:
    """The marks of the words that skimming settles, alike with and without a capital."""
    skim, short = Skimmer([], guessed.get), [word for word in words if len(word) <= LONGEST]
    skimmed = zip(short, skim(short), skim([word.capitalize() for word in short]), strict=True)
    return {LINE_BREAK: "\n"} | {
        word: marks
        for word, marks, with_capital in skimmed
        if marks == with_capital and NEEDS_CARE not in marks and TO_READ not in marks
    }


def pack(guessed: Mapping[str, Guess], settled: Mapping[str, str]) -> bytes:
    kinds, marks = _numbered(guessed.values()), _numbered(settled.values())
    trie = marisa_trie.Trie(word for word, guess in guessed.items() if guess in kinds)
    words = [word for word in settled if settled[word] in marks]
    rows = [" ".join(map(str, [int(is_ordinary), *counts])) for is_ordinary, counts in kinds]
    return LAYOUT.pack(
        {
            "trie": trie.tobytes(),
            "guesses": "\n".join(rows).encode(),
            "places": bytes(kinds[guessed[word]] for word in sorted(trie, key=trie.get)),
            "everyday": " ".join(words).encode(),
            "marks": " ".join(marks).encode(),
            "marks_places": bytes(marks[settled[word]] for word in words),
        }
    )


def _numbered(values: Iterable[Value]) -> dict[Value, int]:
    """The commonest, as many as a byte can tell apart."""
    return {value: place for place, (value, _) in enumerate(Counter(values).most_common(256))}


def compile_guesses() -> None:
    guessed = dict(guesses(common_words()))
    commonest = islice(filter(_SPELLED.fullmatch, iter_wordlist("en")), _EVERYDAY)
    draft = Path(OOV_COUNTS + ".part")
    draft.write_bytes(pack(guessed, everyday(commonest, guessed)))
    draft.replace(OOV_COUNTS)
