"""Writing a candidate into its line, with the line's capitals, apostrophes and articles."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import Candidate, TaggedWord
from syllabify_lsp.speech.phonemizer import Phonemizer


class Rewording(NamedTuple):
    """Replace line[start:end] with text."""

    start: int
    end: int
    text: str
    title: str

    def applied_to(self, line: str) -> str:
        return line[: self.start] + self.text + line[self.end :]


def as_rewording(
    line: str,
    tokens: Sequence[TaggedWord],
    candidate: Candidate,
    phonemizer: Phonemizer,
    capitals: bool = True,
) -> Rewording:
    """`capitals` says whether lines open with one, which a line that opens with "I" can't show."""
    if candidate.first == len(tokens):
        return _appended(line, tokens[-1], candidate.words)
    if candidate.first == candidate.end:
        token, words = tokens[candidate.first], candidate.words
        if words in ("a", "an"):
            words = article_for(line[token.start :], phonemizer)
        rewording = _added(line, token, words, capitals)
    elif candidate.words:
        rewording = _changed(line, tokens[candidate.first : candidate.end], candidate.words)
    else:
        rewording = _dropped(line, tokens, candidate.first, candidate.end)
    if tokens[candidate.first].opens or tokens[candidate.first - 1].word not in ("a", "an"):
        return rewording
    return _with_article(line, tokens[candidate.first - 1], rewording, phonemizer)


def article_for(text: str, phonemizer: Phonemizer) -> str:
    (words,) = phonemizer.read(text.split()[:1] or [""])
    return "an" if words and words[0].readings[0].phonemes.startswith(tuple("AEIOU")) else "a"


def in_place_of(line: str, start: int, end: int, words: str, *, is_name: bool = False) -> str:
    """New words, with the capitals of `line[start:end]`. Those of "I" and a name are their own."""
    old = line[start:end]
    if len(old) > 1 and old.isupper():
        return _cased(line, words, capital=False).upper()
    is_own = (is_name or re.match(r"I\b", old)) and not _opens_sentence(line[:start])
    return _cased(line, words, old.lstrip("'’")[:1].isupper() and not is_own)


def _opens_sentence(before: str) -> bool:
    marks = "".join(takewhile(lambda it: not it.isalnum(), reversed(before)))
    return len(marks) == len(before) or marks.startswith(('"', "“")) or bool({*marks} & {*".!?"})


def _added(line: str, token: TaggedWord, words: str, capitals: bool) -> Rewording:
    here = line[token.start : token.end]
    first = not any(map(str.isalpha, line[: token.start]))
    starts_sentence = token.opens and here[0].isupper()
    text = _cased(line, words, starts_sentence and ((first and capitals) or not token.name))
    title = f"Add “{text}” before “{here}”"
    if starts_sentence and not (token.name or here[1:].isupper() or is_title_case(line)):
        return Rewording(token.start, token.end, f"{text} {here[0].lower()}{here[1:]}", title)
    return Rewording(token.start, token.start, f"{text} ", title)


def _appended(line: str, last: TaggedWord, words: str) -> Rewording:
    text = _cased(line, words, capital=False)
    title = f"Add “{text}” after “{line[last.start : last.end]}”"
    return Rewording(last.end, last.end, f" {text}", title)


def _changed(line: str, tokens: Sequence[TaggedWord], words: str) -> Rewording:
    start, end = tokens[0].start, tokens[-1].end
    old = line[start:end]
    text = in_place_of(line, start, end, words).replace("*", line[start : tokens[0].end])
    return Rewording(start, end, text, f"Change “{old}” to “{text}”")


def _dropped(line: str, tokens: Sequence[TaggedWord], first: int, end: int) -> Rewording:
    token, last = tokens[first], tokens[end - 1]
    title = f"Drop “{line[token.start : last.end]}”"
    if last.closes and first:
        return Rewording(tokens[first - 1].end, last.end, "", title)
    after = tokens[end]
    if token.opens and line[token.start].isupper() and line[after.start].islower():
        return Rewording(token.start, after.end, _capitalised(line[after.start : after.end]), title)
    return Rewording(token.start, after.start, "", title)


def _with_article(
    line: str, article: TaggedWord, rewording: Rewording, phonemizer: Phonemizer
) -> Rewording:
    wanted = article_for(rewording.applied_to(line)[article.end :], phonemizer)
    if wanted == article.word:
        return rewording
    text = _cased(line, wanted, line[article.start].isupper()) + line[article.end : rewording.start]
    return rewording._replace(start=article.start, text=text + rewording.text)


def _cased(line: str, words: str, capital: bool) -> str:
    """New words in the manner of the line."""
    words = words.replace("'", "’") if "’" in line else words
    if line.isupper():
        return words.upper()
    if not line.islower():
        words = re.sub(r"\bi\b", "I", words)
    if is_title_case(line):
        return " ".join(map(_capitalised, words.split()))
    return _capitalised(words) if capital else words


def is_title_case(line: str) -> bool:
    """Whether Each Word Has One."""
    words = line.split()
    return len(words) > 2 and not any(word[0].islower() for word in words)


def _capitalised(words: str) -> str:
    first = len(words) - len(words.lstrip("'’")) + 1
    return words[:first].upper() + words[first:]
