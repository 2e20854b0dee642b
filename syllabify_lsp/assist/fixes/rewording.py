"""The few small changes of wording that best bring a line to the length that its form wants."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import Candidate, TaggedWord, tag_line
from syllabify_lsp.assist.fixes.small_words import adding_candidates, dropping_candidates
from syllabify_lsp.assist.fixes.substitutions import (
    contraction_candidates,
    synonym_candidates,
    verb_candidates,
)
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.speech.phonemizer import Phonemizer

MOST_OFFERED = 4
MOST_JUDGED = 32
LONGEST_LINE = 400  # in characters; a longer line is prose, which no one word will fix
LEAST_SCORE = 0.24
RUNNER_UP = 0.65  # a candidate is offered only with at least this share of the best one's score

Fits = Callable[[str], bool]


class Rewording(NamedTuple):
    """Replace line[start:end] with text."""

    start: int
    end: int
    text: str
    title: str

    def applied_to(self, line: str) -> str:
        return line[: self.start] + self.text + line[self.end :]


class _Written(NamedTuple):
    candidate: Candidate
    rewording: Rewording
    change: int  # the syllables that it adds to the line, as that is usually said


def rewordings(
    line: str,
    fits: Fits,
    engine: Engine,
    change: Collection[int],
    preceding: str = "",
    is_safe: Callable[[Rewording], bool] = lambda rewording: True,
) -> list[Rewording]:
    """A few rewordings of a line that `fits` accepts, best first.

    `change` holds the numbers of syllables that, added to the line, could fix it. `preceding` is
    the line before it in the stanza, if there is one. `is_safe` says whether the line's markup
    allows a rewording; one that it forbids leaves its place to the next best.
    """
    if len(line) > LONGEST_LINE:
        return []
    options = _written(line, preceding[-LONGEST_LINE:], engine)
    single = [(c.candidate.score, c.rewording) for c in options if c.change in change]
    doubled = sorted(_doubled(options, line, change), reverse=True)

    def accepts(rewording: Rewording) -> bool:
        return fits(rewording.applied_to(line)) and is_safe(rewording)

    return _best(single, line, accepts) or _best(doubled[:MOST_JUDGED], line, accepts)


def _best(
    ranked: Sequence[tuple[float, Rewording]], line: str, accepts: Callable[[Rewording], bool]
) -> list[Rewording]:
    by_result: dict[str, tuple[float, Rewording]] = {}
    for score, rewording in ranked:
        by_result.setdefault(rewording.applied_to(line), (score, rewording))
    kept: list[Rewording] = []
    least = 0.0
    # Judging is the slow part, so it stops as soon as the rest could not be offered.
    for score, rewording in by_result.values():
        if score < least or len(kept) == MOST_OFFERED:
            break
        if accepts(rewording):
            kept.append(rewording)
            least = least or RUNNER_UP * score
    return kept


def _written(line: str, preceding: str, engine: Engine) -> list[_Written]:
    phonemizer, thesaurus = engine.phonemizer, engine.thesaurus
    tokens = tag_line(line, thesaurus)
    candidates = [
        *contraction_candidates(tokens, thesaurus),
        *dropping_candidates(tokens, thesaurus),
        *adding_candidates(tokens, tag_line(preceding, thesaurus), thesaurus),
        *verb_candidates(tokens, thesaurus),
        *synonym_candidates(tokens, thesaurus),
    ]
    # "Still it still prevails" is no candidate, though a line can bear "the" twice.
    said = {token.word for token in tokens} - {"the", "and"}
    candidates = [candidate for candidate in candidates if candidate.words not in said]
    candidates.sort(key=lambda candidate: -candidate.score)
    candidates = [
        candidate for candidate in candidates[:MOST_JUDGED] if candidate.score >= LEAST_SCORE
    ]
    written = [_as_rewording(line, tokens, candidate, phonemizer) for candidate in candidates]
    old, *news = phonemizer.tally([line, *(rewording.applied_to(line) for rewording in written)])
    return list(map(_Written, candidates, written, [new.usual - old.usual for new in news]))


def _doubled(
    options: Sequence[_Written], line: str, change: Collection[int]
) -> Iterator[tuple[float, Rewording]]:
    """Two candidates at once, for a line that is too far out for one."""
    for pair in combinations(options, 2):
        a, b = sorted(pair, key=lambda option: option.rewording.start)
        score = a.candidate.score * b.candidate.score
        apart = a.candidate.end < b.candidate.first and a.rewording.end <= b.rewording.start
        pull_together = a.change * b.change > 0 or 0 in change  # or shift the stresses between
        is_enough = pull_together and a.change + b.change in change
        if apart and is_enough and score >= LEAST_SCORE:
            left, right = a.rewording, b.rewording
            text = left.text + line[left.end : right.start] + right.text
            title = f"{left.title}; {right.title[0].lower()}{right.title[1:]}"
            yield score, Rewording(left.start, right.end, text, title)


def _as_rewording(
    line: str, tokens: Sequence[TaggedWord], candidate: Candidate, phonemizer: Phonemizer
) -> Rewording:
    if candidate.first == candidate.end:
        rewording = _added(line, tokens[candidate.first], candidate.words)
    elif candidate.words:
        rewording = _changed(line, tokens[candidate.first : candidate.end], candidate.words)
    else:
        rewording = _dropped(line, tokens, candidate.first)
    if tokens[candidate.first].opens or tokens[candidate.first - 1].word not in ("a", "an"):
        return rewording
    return _with_article(line, tokens[candidate.first - 1], rewording, phonemizer)


def _added(line: str, token: TaggedWord, words: str) -> Rewording:
    here = line[token.start : token.end]
    first = not any(map(str.isalpha, line[: token.start]))
    starts_sentence = token.opens and here[0].isupper()
    text = _cased(line, words, starts_sentence and (first or not token.name))
    title = f"Add “{text}” before “{here}”"
    if starts_sentence and not (token.name or here[1:].isupper() or _all_capitals(line)):
        return Rewording(token.start, token.end, f"{text} {here[0].lower()}{here[1:]}", title)
    return Rewording(token.start, token.start, f"{text} ", title)


def _changed(line: str, tokens: Sequence[TaggedWord], words: str) -> Rewording:
    start, end = tokens[0].start, tokens[-1].end
    old = line[start:end]
    text = _cased(line, words, old.lstrip("'’")[0].isupper())
    if len(old) > 1 and old.isupper():
        text = text.upper()
    text = text.replace("*", line[start : tokens[0].end])
    return Rewording(start, end, text, f"Change “{old}” to “{text}”")


def _dropped(line: str, tokens: Sequence[TaggedWord], n: int) -> Rewording:
    token = tokens[n]
    title = f"Drop “{line[token.start : token.end]}”"
    if token.closes:
        return Rewording(tokens[n - 1].end, token.end, "", title)
    after = tokens[n + 1]
    if token.opens and line[token.start].isupper() and line[after.start].islower():
        return Rewording(token.start, after.end, _capitalised(line[after.start : after.end]), title)
    return Rewording(token.start, after.start, "", title)


def _with_article(
    line: str, article: TaggedWord, rewording: Rewording, phonemizer: Phonemizer
) -> Rewording:
    (words,) = phonemizer.read([rewording.applied_to(line)[article.end :]])
    wanted = "an" if words and words[0].readings[0].phonemes[0] in "AEIOU" else "a"
    if wanted == article.word:
        return rewording
    text = _cased(line, wanted, line[article.start].isupper()) + line[article.end : rewording.start]
    return rewording._replace(start=article.start, text=text + rewording.text)


def _cased(line: str, words: str, capital: bool) -> str:
    """New words in the manner of the line."""
    words = words.replace("'", "’") if "’" in line else words
    if line.isupper():
        return words.upper()
    if _all_capitals(line):
        return " ".join(map(_capitalised, words.split()))
    return _capitalised(words) if capital else words


def _all_capitals(line: str) -> bool:
    """Whether Each Word Has One."""
    words = line.split()
    return len(words) > 2 and not any(word[0].islower() for word in words)


def _capitalised(words: str) -> str:
    first = len(words) - len(words.lstrip("'’")) + 1
    return words[:first].upper() + words[first:]
