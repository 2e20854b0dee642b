"""What holds for any text."""

import random
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllabify_lsp.caches import BatchCache, Cache
from syllabify_lsp.core import NOT_ENGLISH, SILENT, Tally
from syllabify_lsp.speech.ipa import PHONEMES
from syllabify_lsp.speech.phonemizer import Phonemizer

PIECES = """\
a I O o x D t th s the The fire Two US us IT am AM St Dr no Henry VIII Act learned sake aged May
km m 1 5 00 12 1984 3rd pm café naïve belovèd Bashō lov runnin sooo hmm idk GitHub NASA glorp la de
le quiero com js www ha Sat uri ' ' ' ’ 's n't 've 'd . . , ; : ! ? - -- — … / ( ) [ ] " _ * & + = #
[1] @ $ % ° < > ½ ² π 🌸 ❤️ 日本 ﬁ ß İ \u0301 \u200b \u00ad"""
PIECES = [*PIECES.split(), *" " * 40, "\t", "\u00a0", "\0", "\n", "\v", "\ud800"]


def tricky_lines(seed, count=1500):
    generator = random.Random(seed)
    return ["".join(generator.choices(PIECES, k=generator.randint(1, 9))) for _ in range(count)]


def tally_from(words):
    totals = {0}
    for word in words:
        totals = {total + len(reading.syllables) for total in totals for reading in word.readings}
    usual = sum(len(word.readings[0].syllables) for word in words)
    return Tally(usual, sum(1 << total for total in totals))


def assert_sound(phonemizer, lines):
    for line, tally, words in zip(
        lines, phonemizer.tally(lines), phonemizer.read(lines), strict=True
    ):
        assert tally == tally_from(words) or (tally == NOT_ENGLISH and not words), line
        reached = 0
        for word in words:
            assert reached <= word.start < word.end <= len(line), line
            assert word.text == line[word.start : word.end], line
            reached = word.end
            for reading in word.readings:
                assert len(reading.syllables) == len(reading.stress), line
                assert reading.stress == "".join(filter(str.isdigit, reading.phonemes)), line
                assert set(reading.phonemes.split()) <= set(PHONEMES), line


def test_counts_readings_and_spans_agree_on_tricky_text(phonemizer):
    assert_sound(phonemizer, tricky_lines(1))


def test_lines_that_a_fuzzer_found(phonemizer):
    assert_sound(
        phonemizer, [".51.40", "bb****", "hyoka", "$5°", "$5%", ";'s", ";sooo", "kmtwww.glorp"]
    )


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(st.text(), max_size=5))
def test_counts_readings_and_spans_agree_on_any_text(phonemizer, lines):
    assert_sound(phonemizer, lines)


@pytest.mark.parametrize(
    "retype",
    [
        lambda line: unicodedata.normalize("NFD", line),
        lambda line: line.replace("'", "’").replace('"', "“"),
        lambda line: line.replace("'", "ʼ"),
        lambda line: line + "\r",
    ],
    ids=["NFD", "curly quotes", "modifier apostrophe", "CR"],
)
def test_other_ways_to_type_a_line_change_no_count(phonemizer, retype):
    lines = tricky_lines(2)
    pairs = zip(
        lines, phonemizer.tally(lines), phonemizer.tally(list(map(retype, lines))), strict=True
    )
    assert [line for line, before, after in pairs if before != after] == []


def test_tallies_add_up_as_sets_of_counts_do():
    generator = random.Random(3)
    for _ in range(300):
        words = [tuple(generator.sample(range(8), generator.randint(1, 3))) for _ in range(5)]
        tally = reduce(Tally.plus, words, SILENT)
        assert tally.usual == sum(word[0] for word in words)
        assert tally.possible == sorted(set(map(sum, product(*words))))


def test_threads_share_caches_that_overflow():
    one, many = Cache(str, 20), BatchCache(lambda keys: map(str, keys), 20)
    batches = [range(start, start + 15) for start in range(3000)]
    expected = [[str(number) for number in batch] for batch in batches]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(many, batches)) == expected
        assert list(pool.map(lambda batch: [one[n] for n in batch], batches)) == expected
    assert len(one) <= 21


def test_threads_share_a_phonemizer(phonemizer):
    batches = [tricky_lines(seed, 40) for seed in range(12)]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(Phonemizer().tally, batches)) == list(map(phonemizer.tally, batches))
