"""Small changes of wording that bring a line to the length that its form wants."""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from typing import NamedTuple

from syllabify_lsp.assist.rewording.contractions import contraction_mends
from syllabify_lsp.assist.rewording.grammar import Mend, Token, tag_line, usages
from syllabify_lsp.assist.rewording.small_words import adding_mends, dropping_mends
from syllabify_lsp.assist.rewording.synonyms import synonym_mends
from syllabify_lsp.speech.speaker import Speaker

MOST_OFFERED = 4
MOST_JUDGED = 24
LONGEST_LINE = 400  # in characters; a longer line is prose, which no one word will mend
LEAST_MERIT = 0.22
RUNNER_UP = 0.55  # a mend is offered only with at least this share of the best one's merit


class Rewording(NamedTuple):
    """Replace line[start:end] with text."""

    start: int
    end: int
    text: str
    title: str

    def applied_to(self, line: str) -> str:
        return line[: self.start] + self.text + line[self.end :]


class Candidate(NamedTuple):
    mend: Mend
    rewording: Rewording
    changes: set[int]  # the syllables that it can add to the line


def rewordings(
    line: str,
    fits: Callable[[Sequence[str]], list[bool]],
    speaker: Speaker,
    change: Collection[int],
) -> list[Rewording]:
    """A few rewordings that `fits` accepts, best first.

    `change` holds the numbers of syllables that, added to the line, could mend it.
    """
    if len(line) > LONGEST_LINE:
        return []
    candidates = _candidates(line, speaker)
    single = [(c.mend.merit, c.rewording) for c in candidates if c.changes.intersection(change)]
    return _best(single, line, fits) or _best(_doubled(candidates, line, change), line, fits)


def _best(
    ranked: Sequence[tuple[float, Rewording]],
    line: str,
    fits: Callable[[Sequence[str]], list[bool]],
) -> list[Rewording]:
    by_result: dict[str, tuple[float, Rewording]] = {}
    for merit, rewording in ranked[:MOST_JUDGED]:
        by_result.setdefault(rewording.applied_to(line), (merit, rewording))
    if not by_result:
        return []
    kept = [pair for pair, ok in zip(by_result.values(), fits([*by_result]), strict=True) if ok]
    return [rewording for merit, rewording in kept if merit >= RUNNER_UP * kept[0][0]][
        :MOST_OFFERED
    ]


def _candidates(line: str, speaker: Speaker) -> list[Candidate]:
    tokens = tag_line(line)
    names = _names(line, tokens)
    mends = [
        *contraction_mends(tokens),
        *dropping_mends(tokens),
        *adding_mends(tokens, names),
        *synonym_mends(tokens, names),
    ]
    mends = sorted((m for m in mends if m.merit >= LEAST_MERIT), key=lambda mend: -mend.merit)
    olds = speaker.tally([_written(line, tokens, mend) for mend in mends])
    news = speaker.read([mend.words for mend in mends])
    candidates = []
    for mend, old, new in zip(mends, olds, news, strict=True):
        syllables = sum(len(word.readings[0].stress) for word in new)
        sound = new[0].readings[0].phonemes if new else _next_sound(tokens, mend, speaker)
        rewording = _write(line, tokens, names, mend, sound)
        candidates.append(Candidate(mend, rewording, {syllables - n for n in old.possible}))
    return candidates


def _doubled(
    candidates: Sequence[Candidate], line: str, change: Collection[int]
) -> list[tuple[float, Rewording]]:
    """Two mends at once, for a line that is too far out for one."""
    doubled = []
    for pair in combinations(candidates[:MOST_JUDGED], 2):
        a, b = sorted(pair, key=lambda candidate: candidate.rewording.start)
        merit = a.mend.merit * b.mend.merit
        apart = a.mend.end < b.mend.first and a.rewording.end <= b.rewording.start
        mends = any(x * y > 0 and x + y in change for x in a.changes for y in b.changes)
        if apart and mends and merit >= LEAST_MERIT:
            left, right = a.rewording, b.rewording
            text = left.text + line[left.end : right.start] + right.text
            title = f"{left.title}; {right.title[0].lower()}{right.title[1:]}"
            doubled.append((merit, Rewording(left.start, right.end, text, title)))
    return sorted(doubled, reverse=True)


def _names(line: str, tokens: Sequence[Token]) -> list[bool]:
    """Which words have a capital that is their own, not the line's."""
    capitals = [line[token.start].isupper() for token in tokens]
    title_case = all(capitals)
    return [
        capital
        and (
            token.word.partition("'")[0] == "i"
            or not (token.opens or title_case)
            or (token.chance("noun") > 0.5 and not usages(token.word.removesuffix("'s")))
        )
        for token, capital in zip(tokens, capitals, strict=True)
    ]


def _written(line: str, tokens: Sequence[Token], mend: Mend) -> str:
    if mend.first == mend.end:
        return ""
    return line[tokens[mend.first].start : tokens[mend.end - 1].end]


def _next_sound(tokens: Sequence[Token], mend: Mend, speaker: Speaker) -> str:
    (words,) = speaker.read([token.word for token in tokens[mend.end : mend.end + 1]] or [""])
    return words[0].readings[0].phonemes if words else ""


def _write(
    line: str, tokens: Sequence[Token], names: Sequence[bool], mend: Mend, sound: str
) -> Rewording:
    """Set a mend in the line, with its capitals, its spaces, and the "a" or "an" before it."""
    token, old = tokens[mend.first], _written(line, tokens, mend)
    here = line[token.start : token.end]
    words = mend.words.replace("'", "’") if "’" in line else mend.words
    start, end = token.start, token.start + len(old)
    if line.isupper() or (len(old) > 1 and old.isupper()):
        text = words.upper()
    elif here.lstrip("'’")[:1].isupper() and (old or token.opens):
        text = _capitalised(words)
    else:
        text = words
    if not old:
        title = f"Add “{text}” before “{here}”"
        text += " "
        if token.opens and not names[mend.first] and here.istitle() and not line.istitle():
            text, end = text + here.lower(), token.end
    elif words:
        title = f"Change “{old}” to “{text}”"
    elif token.closes:
        title, start = f"Drop “{old}”", tokens[mend.first - 1].end
    else:
        title, end = f"Drop “{old}”", tokens[mend.end].start
        if token.opens and old[0].isupper() and line[end].islower():
            text, end = _capitalised(line[end : tokens[mend.end].end]), tokens[mend.end].end
    article = tokens[mend.first - 1]
    if not token.opens and article.word in ("a", "an") and sound:
        wanted = "an" if sound[0] in "AEIOU" else "a"
        if wanted != article.word:
            wanted = line[article.start] + (wanted.upper() if line.isupper() else wanted)[1:]
            start, text = article.start, wanted + line[article.end : start] + text
    return Rewording(start, end, text, title)


def _capitalised(words: str) -> str:
    first = len(words) - len(words.lstrip("'’")) + 1
    return words[:first].upper() + words[first:]
