"""Compiles the runtime's own counts for common words that the lexicon lacks.

Most unknown words in a text are among these, and are then counted without loading a network.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from wordfreq import iter_wordlist

from syllabify_lsp.speech.compiled import GUESSES, pack_table
from syllabify_lsp.speech.guess import Guesser
from syllabify_lsp.speech.lexicon import load_lexicon
from syllabify_lsp.speech.ready import Guess
from syllabify_lsp.speech.skim import ORDINARY, TO_READ, Skimmer
from trainer.thesaurus import wordnet

_ENDINGS = {"n": ["s"], "v": ["s", "ed", "ing", "'d", "eth", "est", "'st", "in'"]}


def common_words() -> list[str]:
    """wordfreq's, and WordNet's with the endings that verse gives them."""
    words = set(iter_wordlist("en"))
    for lemma, part in wordnet.senses():
        words.add(lemma)
        words.update(
            (lemma if ending == "s" else lemma.removesuffix("e")) + ending
            for ending in _ENDINGS.get(part, ())
        )
    spelled = filter(re.compile("[a-z][a-z']*").fullmatch, sorted(words))
    return [word for word in spelled if word not in load_lexicon()]


def guesses(words: Sequence[str]) -> Iterator[tuple[str, Guess]]:
    skimmed = Skimmer([], ready_guesses=False)(words)
    counted = Guesser(load_lexicon()).counts(words)
    for word, marks, counts in zip(words, skimmed, counted, strict=True):
        yield word, Guess(marks == f"{TO_READ}{word} {ORDINARY}{TO_READ}", counts)


def compile_guesses() -> None:
    draft = Path(GUESSES + ".part")
    draft.write_bytes(pack_table((word, guess.row()) for word, guess in guesses(common_words())))
    draft.replace(GUESSES)
