"""Faults of grammar that the networks are known to overlook in an edit."""

from collections.abc import Sequence

from syllabify_lsp.assist.fixes.grammar import (
    MODIFIERS,
    PAUSE,
    Candidate,
    TaggedWord,
    has_verb,
    is_bound,
    leans_forward,
    needs_noun,
)
from syllabify_lsp.speech.word_classes import (
    ARTICLES,
    OPENERS,
    PORTIONS,
    POSSESSIVES,
    SMALL_NUMBERS,
    SUBORDINATORS,
    is_essential,
)

_ECHOING = "adjective adverb determiner superlative"


def echoes(added: Sequence[str], first: int, end: int, line: Sequence[TaggedWord]) -> bool:
    """Whether new words for line[first:end] double a neighbour, or a modifier in the line."""
    said = {it.word for it in [*line[:first], *line[end:]] if it.chance(_ECHOING) > 0.5}
    said -= POSSESSIVES
    said |= {word.removesuffix("est") for word in said}
    meetings = [*zip(line[:first][-1:], added[:1], strict=False)]
    meetings += zip(line[end:][:1], added[-1:], strict=False)
    return any(token.word == word for token, word in meetings) or not said.isdisjoint(added)


def breaks_grammar(edit: Candidate, line: Sequence[TaggedWord], before: TaggedWord) -> bool:
    """The word `before` it may be in the line above."""
    first, end, words, _ = edit
    if first == end:
        opener = words.partition(" ")[0]
        is_second = needs_noun(before) and (opener in ARTICLES or opener in POSSESSIVES)
        return is_second or (opener in OPENERS - {"now", "so"} and leans_forward(before))
    if words:
        return is_bound(line[first], before) or _changes_number(edit, line, before)
    before, last = PAUSE if line[first].opens else before, line[end - 1]
    after = PAUSE if last.closes else line[end]
    is_needed = _is_needed(line, first, end) or _is_verb_of_clause(line, first, end)
    return is_needed or _strands(before, last, after)


def _changes_number(edit: Candidate, line: Sequence[TaggedWord], before: TaggedWord) -> bool:
    """Where the next word or the last depends on it: "the woods burns", for "the forest burns"."""
    old = line[edit.end - 1]
    is_plural = edit.words.endswith("s") and not edit.words.endswith(("ss", "us", "'s"))
    has_changed = old.chance("noun" if is_plural else "nouns") > 0.5
    leads = not old.closes and line[edit.end].chance("verb verbs be have noun nouns") > 0.5
    return has_changed and (leads or before.word in ("a", "an", "one", "this", "these"))


def _is_verb_of_clause(line: Sequence[TaggedWord], first: int, end: int) -> bool:
    """The only one that it has: "where the old mill (once stood)"."""
    openers = [n for n in range(first - 1) if line[n].word in SUBORDINATORS]
    if not (openers and has_verb(line[first:end])):
        return False
    return not has_verb([*line[openers[-1] : first], *line[end:]])


def _is_needed(line: Sequence[TaggedWord], first: int, end: int) -> bool:
    """As a negative or a number is, and these: so (cold) that, all of the (tea), are we (home)."""
    earlier, removed, later = (
        [token.word for token in part] for part in (line[:first], line[first:end], line[end:])
    )
    is_of_whole = earlier[-1:] == ["of"] and not PORTIONS.isdisjoint(earlier[-2:-1])
    is_question = line[0].chance("be modal have") > 0.5 and any(
        token.chance("subject") > 0.5 for token in line[1:2]
    )
    return (
        any(is_essential(word) or word in SMALL_NUMBERS for word in removed)
        or ("so" in removed and "that" in later)
        or (is_of_whole and removed == ["the"])
        or (is_question and first < 2)
    )


def _strands(before: TaggedWord, last: TaggedWord, after: TaggedWord) -> bool:
    """Whether a cut takes the noun from "a soft brown", or the verb from "he wipes the table"."""
    if last.chance("noun nouns") > 0.5:
        has_noun = after.chance(f"{MODIFIERS} nouns") > 0.3
        return before.chance("article determiner adjective") > 0.5 and not has_noun
    is_between = before.chance("noun nouns subject") * after.chance("article determiner") > 0.5
    return is_between and last.chance("verb verbs past ing") > 0.5
