"""Works out ahead of time what the runtime would: the OOV counts, and the fast path's table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from string import ascii_lowercase

import marisa_trie
from wordfreq import iter_wordlist

from syllabify_lsp.core import WordCounts
from syllabify_lsp.speech import fast_path
from syllabify_lsp.speech.lexicon import oov_counts
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.lexicon.guess import Guesser
from syllabify_lsp.speech.normalize.abbreviations import ABBREVIATIONS
from syllabify_lsp.speech.normalize.context import is_cue
from syllabify_lsp.speech.normalize.homographs import count_depends_on_sense
from syllabify_lsp.speech.normalize.language import may_be_foreign
from syllabify_lsp.speech.normalize.tokens import tokenize
from syllabify_lsp.speech.parts import Token
from syllabify_lsp.speech.word_classes import SUFFIXES
from trainer.paths import replace_file
from trainer.thesaurus import wordnet

_WEBSTER = Path("/usr/share/dict/web2")  # part of macOS and the BSDs; Debian has it in miscfiles
_SPELLED = re.compile("[a-z][a-z']*")
# What verse makes of each part of speech. "-" is the word, and "=" the word less any final e.
_FORMS = {
    "n": ["-s", "-'s", "='d"],
    "v": ["-s", "=ed", "=ing", "='d", "=eth", "=est", "='st", "=in'", "un=ed", "un=ing"],
    "a": ["un-"],
}


def common_words() -> list[str]:
    """wordfreq's, Webster's and WordNet's in their forms."""
    words = set(iter_wordlist("en"))
    words.update(word + end for word in _WEBSTER.read_text().lower().split() for end in ("", "s"))
    for lemma, part in wordnet.WordNet().senses:
        spellings = str.maketrans({"-": lemma, "=": lemma.removesuffix("e")})
        words.update(form.translate(spellings) for form in ["-", *_FORMS.get(part, ())])
    words |= {"o'er" + word[4:] for word in words if word.startswith("over")}
    words |= {word[:-2] + "t" for word in words if re.search("([kp]|ss|[cs]h)ed$", word)}
    return list(filter(_SPELLED.fullmatch, sorted(words)))


def pack_oov_counts(guessed: WordCounts) -> bytes:
    commonest = Counter(guessed.values()).most_common(256)  # as many as a byte can tell apart
    indexes = {counts: index for index, (counts, _) in enumerate(commonest)}
    trie = marisa_trie.Trie(word for word, counts in guessed.items() if counts in indexes)
    return oov_counts.LAYOUT.pack(
        {
            "trie": trie.tobytes(),
            "count_sets": "\n".join(" ".join(map(str, counts)) for counts in indexes).encode(),
            "counts": bytes(indexes[guessed[word]] for word in sorted(trie, key=trie.get)),
        }
    )


def not_plain(lexicon: Lexicon, words: Iterable[str]) -> Iterator[str]:
    """The spellings of these words for which the fast path must leave the count to the rules."""
    bound = _bound_to_punctuation()
    for word in words:
        for text in fast_path.spellings(word):
            as_listed = [Token(0, len(text), ((word,),))]
            stem = text.strip("'").partition("'")[0]
            if len(stem) == 1:  # "o'er" is no initial, but "U.S.'s" has one
                stem = text.strip("'").removesuffix("'s").removesuffix("'S")
            if (
                not bound.isdisjoint([stem, stem.lower()])
                or is_cue(lexicon, text)
                or count_depends_on_sense(lexicon, text)
                or may_be_foreign(lexicon, text)
                or tokenize(lexicon, text, (), {}) != as_listed
            ):
                yield text


def _bound_to_punctuation() -> set[str]:
    """Words that may be part of something else across a separator: "e.g.", "Sat.", "index.html"."""
    texts = [key for key in ABBREVIATIONS if " " not in key]  # the rest need a cue in the line
    names = " ".join(text for text in texts if not text.isalpha())
    letters = set(ascii_lowercase) - {"a", "i"}  # those two are said alike as initials
    return (
        (set(fast_path.separated(names).replace("-", " ").split()) - {"a", "i"})
        | letters
        | SUFFIXES
    )


def compile_oov_counts() -> None:
    lexicon = Lexicon()
    words = [word for word in common_words() if word not in lexicon]
    guessed = dict(zip(words, Guesser(lexicon).counts(words), strict=True))
    replace_file(oov_counts.OOV_COUNTS, pack_oov_counts(guessed))


def compile_fast_path() -> None:
    lexicon = Lexicon()
    texts = not_plain(lexicon, chain(lexicon, oov_counts.OovCounts()))
    trie = marisa_trie.Trie(texts, num_tries=1, cache_size=marisa_trie.HUGE_CACHE)  # the quickest
    replace_file(fast_path.NOT_PLAIN_WORDS, fast_path.LAYOUT.pack({"trie": trie.tobytes()}))
