"""Lines that end in the same word, as in a sestina, or in the same phrase, as in a ghazal."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from syllabify_lsp.core import Word, in_full
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.repetition import Words, rhyme_groups, stems
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.speech.folding import plain_spelling
from syllabify_lsp.speech.parts import VOICELESS

_PREFIXES = ("a", "be", "dis", "in", "mis", "re", "un")
_SHORTEST_PART = 3  # letters in the other part of a compound
_COMMON = 3.8  # Zipf frequency, which sets "moon" apart from the "cer" of "certain"
_MOST_CANDIDATES = 8  # lines of a group whose ending may be the one that the rest keep


class DueEnding(NamedTuple):
    """What a group of lines should end in."""

    words: Words
    model: int  # the line that it is taken from
    lines: tuple[int, ...]

    def text(self, lines: Sequence[Line]) -> str:
        return lines[self.model].text[self.words[0].start : self.words[-1].end]


def endings(words: Sequence[Words], form: Form, prosody: Prosody) -> Iterator[DueEnding]:
    """The ending that most lines of each group have, so that one slip is one finding."""
    for letters in rhyme_groups(form.end_words):
        group = tuple(line for line in letters if line < len(words) and words[line])
        if not group:
            continue
        size = 1
        model, sharing = _commonest(words, group, size, prosody)
        while form.schemes:  # a rhyme comes before the phrase, and shows where that starts
            longer, still = _commonest(words, sharing, size + 1, prosody)
            if len(still) < 2 or 2 * len(still) <= len(group) or not {*sharing[:2]} & {*still}:
                break
            size, model, sharing = size + 1, longer, still
        yield DueEnding(words[model][-size:], model, letters)


def changed_endings(words: Sequence[Words], form: Form, prosody: Prosody) -> dict[int, DueEnding]:
    return {
        line: ending
        for ending in endings(words, form, prosody)
        for line in ending.lines
        if line < len(words) and words[line] and not _ends_in(words[line], ending.words, prosody)
    }


def before_endings(words: Sequence[Words], form: Form, prosody: Prosody) -> list[Words]:
    """Each line up to its rhyme. One that lacks its end phrase has no place for a rhyme."""
    rhyming = list(words)
    for ending in endings(words, form, prosody):
        for line in ending.lines:
            if line < len(words):
                kept = _ends_in(words[line], ending.words, prosody)
                rhyming[line] = words[line][: -len(ending.words)] if kept else ()
    return rhyming


def missing_from_envoi(words: Sequence[Words], form: Form, prosody: Prosody) -> list[Word]:
    """The end words that the last stanza does not have, in any place."""
    envoi = [word for line in words[form.lines - form.envoi :] for word in line]
    wanted = [ending.words[-1] for ending in endings(words, form, prosody)]
    return [it for it in wanted if not any(_is_same(it, word, prosody) for word in envoi)]


def _commonest(
    words: Sequence[Words], group: Sequence[int], size: int, prosody: Prosody
) -> tuple[int, list[int]]:
    """The first line whose last `size` words most of the group end in, and those that do."""
    best: tuple[int, list[int]] = (group[0], [])
    for model in group[:_MOST_CANDIDATES]:
        if len(words[model]) >= size and len(best[1]) < len(group):
            phrase = words[model][-size:]
            sharing = [line for line in group if _ends_in(words[line], phrase, prosody)]
            if len(sharing) > len(best[1]):
                best = (model, sharing)
    return best


def _ends_in(line: Words, phrase: Words, prosody: Prosody) -> bool:
    pairs = zip(line[-len(phrase) :], phrase, strict=False)
    return len(line) >= len(phrase) and all(_is_same(*pair, prosody) for pair in pairs)


def _is_same(first: Word, second: Word, prosody: Prosody) -> bool:
    """Poets inflect an end word, make a compound of it, and pun on it."""
    spellings = [plain_spelling(word.text).rpartition("-")[2] for word in (first, second)]
    if spellings[0] == spellings[1] or _sounds_like(first, second) or _sounds_like(second, first):
        return True
    ours, theirs = (
        stems(it) | {usage.lemma for usage in prosody.thesaurus.usages(it)} for it in spellings
    )
    return any(_is_in(a, b, prosody) or _is_in(b, a, prosody) for a in ours for b in theirs)


def _sounds_like(word: Word, other: Word) -> bool:
    """Like the other or its plural; or it opens or closes with it, as a compound does."""
    spelling, part = plain_spelling(word.text), plain_spelling(other.text)
    for said, short in product(in_full(word.readings), in_full(other.readings)):
        ours, theirs = (re.sub(r"\d", "", it.phonemes) for it in (said, short))
        plural = "S" if theirs.rpartition(" ")[2] in VOICELESS else "Z"
        opens = spelling.startswith(part) and ours.startswith(f"{theirs} ")
        closes = spelling.endswith(part) and ours.endswith(f" {theirs}")
        is_compound = said.stress == "12" and len(part) >= _SHORTEST_PART and (opens or closes)
        if is_compound or ours in (theirs, f"{theirs} {plural}"):
            return True
    return False


def _is_in(stem: str, word: str, prosody: Prosody) -> bool:
    """As "light" is in "light", "alight" and "moonlight", though not in "flight"."""
    if stem == word:
        return True
    if len(stem) < _SHORTEST_PART or not word.endswith(stem):
        return False
    rest = word.removesuffix(stem)
    is_word = len(rest) >= _SHORTEST_PART and prosody.phonemizer.lexicon.frequency(rest) >= _COMMON
    return is_word or rest in _PREFIXES
