"""The fast path must give what the rules give. `read` knows nothing of it."""

from random import Random

import pytest

from syllabify_lsp.container import Container
from syllabify_lsp.speech.fast_path import LAYOUT, NOT_PLAIN_WORDS, SEPARATORS, FastPath, spellings
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.lexicon.oov_counts import OovCounts
from syllabify_lsp.speech.normalize.abbreviations import ABBREVIATIONS
from syllabify_lsp.speech.phonemizer import Phonemizer
from tests.speech.test_properties import assert_sound
from trainer.words.guesses import not_plain

LEXICON = Lexicon()
SHORT = [word for word in LEXICON if len(word) < 4 or ("'" in word and len(word) < 6)]
OWN = {"the": (2,), "fire": (3, 1), "co-op": (4,), "St. Ives": (1,), "o'er": (3,), "a.i": (5,)}


def test_the_table_is_as_new_as_the_rules():
    file = Container(NOT_PLAIN_WORDS, LAYOUT)
    table = file.trie("trie")
    words = [*SHORT, *list(LEXICON)[::50], *list(OovCounts())[::250]]
    words += [key.lower() for key in ABBREVIATIONS if key.lower() in LEXICON]
    listed = {text for word in words for text in spellings(word) if text in table}
    assert listed == set(not_plain(LEXICON, words))


def test_it_counts_plain_lines_and_no_others():
    fast_path = FastPath(LEXICON.counts, [], "lit-tle".__eq__)
    plain = ["An old, silent pond—", "“Don’t,” I said: every FIRE", "o'er the sea-wall", ""]
    usual = [fast_path.tallies[total].usual for total in fast_path.sums(plain)]
    assert usual == [5, 6, 4, 0]
    others = ["the US", "5 m", "a learned judge", "index.html", ":smile:", "la mer", "zorblax"]
    others.append("a lit-tle star")
    assert max(fast_path.sums(others)) < 0


@pytest.mark.parametrize("own", [{}, OWN], ids=["shipped words", "own words"])
def test_words_among_separators_are_counted_as_they_are_read(own):
    random = Random(0)
    names = [key.partition(" ")[0] for key in ABBREVIATIONS]
    pools = [SHORT, list(LEXICON), names, [*OWN, "a", "i", "act", "henry", "pond", "co", "op"]]
    gaps = [*SEPARATORS, "-", ":", ": ", ". ", "'", *" " * 12]

    def word():
        return random.choice(spellings(random.choice(random.choice(pools))))

    lines = ["".join(word() + random.choice(gaps) for _ in range(3)) for _ in range(3000)]
    assert_sound(Phonemizer(own), lines)
