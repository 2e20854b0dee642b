"""Break sound poems, and see what `syllabify check` makes of them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from syllabify_lsp import check, pronounce
from syllabify_lsp.speech.word_classes import is_function_word
from trainer.corpora import Poem

HAIKU = (5, 7, 5)


class Broken(NamedTuple):
    poem: Poem
    row: int  # the line that is wrong


def broken_rules(poem: Poem, form: str | None) -> set[str]:
    """The rules that find fault with a poem. With no `form`, it has to be guessed."""
    return {found.rule for found in check("\n".join(poem), form=form) if found.severity != "info"}


def count_caught(broken: Sequence[Broken], form: str | None) -> int:
    return sum(bool(broken_rules(each.poem, form)) for each in broken)


def dictionary_counts(poem: Poem, dictionary: Mapping[str, int]) -> tuple[int, ...] | None:
    """Each line's syllables, unless the dictionary lacks a word. No code under test has a say."""
    lines = list(map(plain_words, poem))
    if any(word not in dictionary for line in lines for word in line):
        return None
    return tuple(sum(dictionary[word] for word in line) for line in lines)


def broken_haiku(poems: Sequence[Poem], dictionary: Mapping[str, int]) -> Iterator[Broken]:
    """Each poem that is 5-7-5 by the dictionary, a syllable out: every line in turn, both ways."""
    rng = Random(0)
    words = (word for poem in poems for line in poem for word in plain_words(line))
    short = [word for word in words if dictionary.get(word) == 1]
    for poem in poems:
        if dictionary_counts(poem, dictionary) != HAIKU:
            continue
        for row, line in enumerate(map(plain_words, poem)):
            place = rng.randint(0, len(line))
            yield _with_line(poem, row, [*line[:place], rng.choice(short), *line[place:]])
            if places := [i for i, word in enumerate(line) if dictionary[word] == 1]:
                place = rng.choice(places)
                yield _with_line(poem, row, line[:place] + line[place + 1 :])


def vocabulary(poems: Sequence[Poem]) -> list[str]:
    return sorted(set(re.findall(r"\b[a-z]{3,}\b", " ".join(map(" ".join, poems)))))


def lengthened(poem: Poem, words: Sequence[str], rng: Random) -> Broken:
    """With a word of two syllables put before any word of one line."""
    row = rng.randrange(len(poem))
    line = poem[row].split()
    line.insert(rng.randrange(len(line)), next(_drawn(words, 2, rng)))
    return _with_line(poem, row, line)


def unrhymed(poem: Poem, words: Sequence[str], rng: Random) -> Broken:
    """With one line's last word swapped for one as long, whose last vowel is another."""
    row = rng.randrange(len(poem))
    line = poem[row]
    *_, last = re.finditer(r"[A-Za-z][A-Za-z']*", line)
    drawn = _drawn(words, min(pronounce(last[0]).count, 3), rng)
    new = next(word for word in drawn if _last_vowel(word) != _last_vowel(last[0]))
    return _with_line(poem, row, [line[: last.start()] + new + line[last.end() :]])


def misstressed(poem: Poem, words: Sequence[str], rng: Random) -> Broken:
    """With a word of two syllables inside a line swapped for one with the opposite stress."""
    places = [
        (row, old)
        for row, line in enumerate(poem)
        for old in re.finditer(r"(?<![\w'-])[A-Za-z]+(?![\w'-])(?=.*[a-z])", line)
        if _stress(old[0]) in ("01", "10")
    ]
    if not places:
        return Broken(poem, 0)  # unchanged, and so left out
    row, old = rng.choice(places)
    new = next(word for word in _drawn(words, 2, rng) if _stress(word) == _stress(old[0])[::-1])
    return _with_line(poem, row, [poem[row][: old.start()] + new + poem[row][old.end() :]])


def _stress(word: str) -> str:
    """That of a main word, if it has only one."""
    ways = {reading.stress.replace("2", "0") for reading in pronounce(word).readings}
    return "" if len(ways) > 1 or is_function_word(word) else ways.pop()


def _with_line(poem: Poem, row: int, words: Sequence[str]) -> Broken:
    return Broken([*poem[:row], " ".join(words), *poem[row + 1 :]], row)


def plain_words(line: str) -> list[str]:
    return re.findall(r"\w+(?:'\w+)*", line.lower())


def _drawn(words: Sequence[str], syllables: int, rng: Random) -> Iterator[str]:
    while True:
        word = rng.choice(words)
        if pronounce(word).possible == [syllables]:
            yield word


def _last_vowel(word: str) -> str:
    """The last that is stressed, if any is."""
    phonemes = pronounce(word).readings[0].phonemes
    vowels: list[str] = re.findall(r"(\w\w)[12]", phonemes) or re.findall(r"(\w\w)0", phonemes)
    return vowels[-1] if vowels else ""
