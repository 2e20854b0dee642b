"""How words are said, asked as a user would ask. The tables' labels are a model's.

Each row of a `*speech.tsv` has a kind, one of the checks below, a text and what is expected.
"""

from collections import defaultdict
from pathlib import Path

import pytest

from syllabify_lsp import check, count, pronounce, scan
from syllabify_lsp.assist.rhyming.finder import find_rhymes
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.settings.values import Settings
from syllabify_lsp.speech.folding import plain_words

ENGINE = Engine(Settings())


def has_count(text, expected):
    return [line.count for line in count(text)] == [int(expected)]


def allows_count(text, expected):
    return int(expected) in count(text)[0].possible


def has_stress(text, expected):
    """`expected` is a word of the line and its marks: "object -+"."""
    word, marks = expected.split()
    (line,) = scan(text)[0].lines
    spellings = ["".join(plain_words(syllable)) for syllable in line.syllables]
    return any(
        "".join(spellings[start : start + len(marks)]) == word.lower()
        and line.stress.startswith(marks, start)
        for start in range(len(spellings))
    )


def is_said_in_line(text, expected):
    """`expected` is a word of the line, and part of its first reading: "wind IH1"."""
    written, _, sounds = expected.partition(" ")
    (words,) = ENGINE.phonemizer.read([text])
    return sounds in next(word for word in words if word.text == written).readings[0].phonemes


def is_first_reading(text, expected):
    return pronounce(text).readings[0].phonemes.startswith(expected)


def is_a_reading(text, expected):
    return any(reading.phonemes.startswith(expected) for reading in pronounce(text).readings)


def has_split(text, expected):
    return "·".join(pronounce(text).readings[0].syllables) == expected


def is_listed_rhyme(text, expected):
    """A word with a dropped g may be listed in its full spelling."""
    (words,) = ENGINE.phonemizer.read([text])
    listed = {rhyme.word.lower() for rhyme in find_rhymes(ENGINE.rhyme_index, words[-1])}
    return expected in listed or expected.replace("in'", "ing") in listed


def passes_rhyme_rule(text, expected):
    settings = {"define": {"pair": {"rhyme": "aa"}}}
    return not check(f"we say {text}\nyou say {expected}", form="pair", settings=settings)


CHECKS = {
    "count": has_count,
    "possible": allows_count,
    "impossible": lambda text, expected: not allows_count(text, expected),
    "stress": has_stress,
    "said": is_said_in_line,
    "first": is_first_reading,
    "reading": is_a_reading,
    "split": has_split,
    "rhymes": is_listed_rhyme,
    "no-rhyme": lambda text, expected: not is_listed_rhyme(text, expected),
    "pair": passes_rhyme_rule,
}


def cases_by_kind():
    cases = defaultdict(list)
    for table in sorted(Path(__file__).parent.glob("*speech.tsv")):
        for row in table.read_text("utf-8").splitlines()[1:]:
            kind, *case = row.split("\t")
            cases[kind].append(case)
    return cases


CASES = cases_by_kind()


@pytest.mark.parametrize("kind", CASES)
def test_words_are_said_as_expected(kind):
    wrong = [case for case in CASES[kind] if not CHECKS[case[0]](*case[1:])]
    assert wrong == []
