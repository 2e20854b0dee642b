"""Poems as the editor network learns from them: marked drafts, and lines with labelled edits."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import Candidate, TaggedWord, phrase_of, tag_line
from syllabify_lsp.assist.fixes.reading import bounds, encoded, runs, swaps, trimmed
from syllabify_lsp.assist.fixes.substitutions import inflections, synonyms, variants
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.models.language.editor import Precedents
from trainer.fixes.drafts import Draft, Edit, MarkedLine
from trainer.fixes.examples import GOOD, all_poems, labels, slips

Span = tuple[int, int]  # the tokens on either side


class Example(NamedTuple):
    inputs: Array
    judged: list[tuple[Span, str, float]]  # with the new words, and GOOD, WEAK or BAD
    marked: list[tuple[Span, str, float]]  # cuts and swaps, with 1 if the draft has them
    gaps: list[tuple[Span, list[str]]]  # with what may be added there


def from_draft(poem: Draft, precedents: Precedents, engine: Engine) -> Example:
    lines = [line.words for line in poem.lines]
    inputs, places = encoded(lines, poem.has_metre, engine.language_model)
    found = Example(inputs, [], [], [])
    for line, own in zip(poem.lines, places, strict=True):
        cuts = {(first, end) for first, end, new in line.edits if not new}
        for first, end in runs(line.words):
            # Two cuts side by side are not marked again as one.
            if (first, end) in cuts or not _is_made_of(cuts, first, end):
                found.marked.append((bounds(own, first, end), "", float((first, end) in cuts)))
        for edit in sorted(set(_proposed_swaps(line, poem.has_metre, precedents, engine))):
            found.marked.append((bounds(own, *edit[:2]), edit[2], float(edit in line.edits)))
        for n in range(len(own) + 1 if own else 0):
            added = [new for first, end, new in line.edits if first == end == n]
            found.gaps.append((bounds(own, n, n), added))
    return found


def _is_made_of(cuts: set[tuple[int, int]], first: int, end: int) -> bool:
    stops = (stop for start, stop in cuts if start == first and stop <= end)
    return first == end or any(_is_made_of(cuts, stop, end) for stop in stops)


def _proposed_swaps(
    line: MarkedLine, has_metre: bool, precedents: Precedents, engine: Engine
) -> Iterator[Edit]:
    """Those that the rules and the other drafts would propose."""
    words, thesaurus = line.words, engine.thesaurus
    by_rule = [*variants(words, thesaurus), *synonyms(words, thesaurus)]
    for candidate in [*by_rule, *inflections(words, thesaurus, has_metre)]:
        first, end, new, _ = trimmed(candidate, words)
        if new and first < end:
            yield first, end, new
    for first, end, new in swaps(words, precedents):
        if precedents[phrase_of(words[first:end])][new] > ((first, end, new) in line.edits):
            yield first, end, new


def labelled_examples(poems: Sequence[Draft], engine: Engine) -> Iterator[Example]:
    """The slips' faulty lines are left for the ranker, which must see the network on new text."""
    known = labels()
    for slip in slips():
        known.pop(slip.poem[slip.row], None)
    texts = [([line.text for line in it.lines], it.has_metre) for it in poems]
    for poem, has_metre in [*texts, *((it.poem, it.form != "haiku") for it in all_poems())]:
        lines = [tag_line(line, engine.thesaurus) for line in poem]
        inputs, places = encoded(lines, has_metre, engine.language_model)
        judged = [
            (bounds(own, edit.first, edit.end), edit.words, merit)
            for text, words, own in zip(poem, lines, places, strict=True)
            for label, merit in known.get(text, {}).items()
            if (edit := labelled_edit(label, words))
        ]
        if judged:
            yield Example(inputs, judged, [], [])


def labelled_edit(label: str, words: Sequence[TaggedWord]) -> Candidate | None:
    """A word before it that is not in this line is in the one above."""
    before, removed, added, _ = map(str.strip, re.split("[][>]", label))
    size = len(removed.split())
    for first in [*range(1, len(words) + 1), 0]:
        follows = not first or words[first - 1].word == before
        if follows and phrase_of(words[first : first + size]) == removed:
            return trimmed(Candidate(first, first + size, added, GOOD), words)
    return None
