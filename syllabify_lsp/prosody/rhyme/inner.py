"""Rhymes inside lines: "dreary" with "weary", in one line or in two that stand together."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from syllabify_lsp.core import Word
from syllabify_lsp.prosody.rhyme.ear import WORDS_HEARD, Tail, tail_score, tails_of
from syllabify_lsp.prosody.rhyme.endings import Endings
from syllabify_lsp.prosody.rhyme.kinds import exact_kind
from syllabify_lsp.prosody.rhyme.rhymer import letters_of
from syllabify_lsp.speech.word_classes import is_function_word

_FARTHEST = 16  # words between two that are heard to rhyme
# Vowels meet by chance all through a line, so more is asked here than at its end.
_CLEAR = 3.5
_CLEAR_IN_TWO_SYLLABLES = 1.5

Words = tuple[Word, ...]


class Phrase(NamedTuple):
    """A word, or one with the small words that lean on it."""

    line: int
    last: int  # its last word, and its first
    first: int


class RhymingWords(NamedTuple):
    start: int  # in the line's text
    end: int
    letter: str


def inner_rhymes(
    stanzas: Sequence[Sequence[Words]], labels: Sequence[int], endings: Endings, *, by_ear: bool
) -> list[list[RhymingWords]]:
    """For each line, the words in such rhymes, even its last. `labels` are those of the ends.

    A family that reaches the end of a line has that line's label. Others get new ones.
    """
    found: list[list[RhymingWords]] = []
    unused = count(max(labels, default=0) + 1)
    for lines in stanzas:
        top = len(found)
        found += [[] for _ in lines]
        pairs = _pairs_by_ear(lines) if by_ear else _perfect_pairs(lines, endings)
        for family in _families(pairs):
            ends = [labels[top + it.line] for it in family if _ends_line(it, lines)]
            label = ends[0] if ends else next(unused)
            for phrase in family:
                words, number = lines[phrase.line], top + phrase.line
                own = labels[number] if _ends_line(phrase, lines) else label
                start, end = words[phrase.first].start, words[phrase.last].end
                if all(it.end <= start or end <= it.start for it in found[number]):
                    found[number].append(RhymingWords(start, end, letters_of(own)))
    return [sorted(rhymes) for rhymes in found]


def _ends_line(phrase: Phrase, lines: Sequence[Words]) -> bool:
    return phrase.last == len(lines[phrase.line]) - 1


def _perfect_pairs(lines: Sequence[Words], endings: Endings) -> Iterator[tuple[Phrase, Phrase]]:
    by_rime: dict[str, list[Phrase]] = {}
    for number, words in enumerate(lines):
        for last, word in enumerate(words):
            if endings.is_small[word.text] and last < len(words) - 1:
                continue
            earlier = by_rime.setdefault(endings.usual_rime[word.readings], [])
            phrase = Phrase(number, last, last)
            for other in _within_hearing(earlier, phrase, lines) if earlier else ():
                theirs = endings.of((lines[other.line][other.last],))
                if exact_kind(theirs, endings.of((word,))) == "perfect":
                    yield other, phrase
            earlier.append(phrase)


def _pairs_by_ear(lines: Sequence[Words]) -> Iterator[tuple[Phrase, Phrase]]:
    by_vowel: dict[str, list[Phrase]] = {}
    tails: dict[Phrase, Tail] = {}
    for number, words in enumerate(lines):
        for phrase, tail in _phrases(number, words):
            earlier = by_vowel.setdefault(tail.syllables[0].vowel, [])
            for other in _within_hearing(earlier, phrase, lines):
                repeated = _spelled(other, lines) == _spelled(phrase, lines)
                if not repeated and _is_clear(tails[other], tail):
                    yield other, phrase
            earlier.append(phrase)
            tails[phrase] = tail


def _phrases(line: int, words: Words) -> Iterator[tuple[Phrase, Tail]]:
    """Each with the likeliest way to hear it."""
    for last in range(len(words)):
        best: dict[int, Tail] = {}
        for tail in tails_of(words[max(last + 1 - WORDS_HEARD, 0) : last + 1], cries=False):
            first = last - tail.syllables[0].word
            is_small = is_function_word(words[first].text)
            leans = first == last - 1 and len(tail.syllables) == 2
            if leans or (first == last and (not is_small or last == len(words) - 1)):
                best[first] = max(best.get(first, tail), tail, key=lambda it: it.score)
        yield from ((Phrase(line, last, first), tail) for first, tail in best.items())


def _is_clear(a: Tail, b: Tail) -> bool:
    x, y = a.syllables[-1], b.syllables[-1]
    if len(a.syllables) != len(b.syllables) or x.vowel != y.vowel:
        return False
    if len(a.syllables) == 1:
        is_weak = any(it.stress in "02" and it.vowel == "IY" for it in (x, y))  # "nobody"
        return not is_weak and tail_score(a._replace(before=()), b) >= _CLEAR
    runs_on = a.syllables[0].word or b.syllables[0].word
    if runs_on and (x.after != y.after or (x.vowel, x.after) == ("AH", "")):  # any word has "the"
        return False
    return tail_score(a._replace(score=0.0), b._replace(score=0.0)) >= _CLEAR_IN_TWO_SYLLABLES


def _spelled(phrase: Phrase, lines: Sequence[Words]) -> str:
    return lines[phrase.line][phrase.first].text.lower()


def _within_hearing(
    earlier: Sequence[Phrase], phrase: Phrase, lines: Sequence[Words]
) -> Iterator[Phrase]:
    """Two ends of lines are left to the scheme."""
    for other in reversed(earlier):
        between = phrase.first - other.last - 1
        if other.line != phrase.line:
            between += len(lines[other.line])
        if other.line < phrase.line - 1 or between > _FARTHEST:
            return
        if between >= 0 and not (_ends_line(other, lines) and _ends_line(phrase, lines)):
            yield other


def _families(pairs: Iterator[tuple[Phrase, Phrase]]) -> list[list[Phrase]]:
    """Those of longer phrases come first, since a word is shown in only one."""
    family_of: dict[Phrase, list[Phrase]] = {}
    for first, second in pairs:
        ours, theirs = family_of.setdefault(first, [first]), family_of.setdefault(second, [second])
        if ours is not theirs:
            ours += theirs
            family_of.update(dict.fromkeys(theirs, ours))
    families = [sorted(family) for phrase, family in family_of.items() if phrase == family[0]]
    return sorted(families, key=lambda family: all(it.first == it.last for it in family))
