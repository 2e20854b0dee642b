"""The tables of what the editor may add, or put in a phrase's place."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.language.editor import Phrases
from syllabify_lsp.speech.word_classes import CRUDE, is_function_word
from trainer.fixes.drafts import Draft, changes_in
from trainer.fixes.packing import Packed

ADDITIONS, MOST_SWAPS = 6000, 16  # in all, and for one phrase
LEAST_MARKED = 3  # times, in the imitations; once is enough in the written drafts
LEAST_LIKED, LEAST_CHANCE = 2, 0.35  # times, for a swap that is in no table; of pleasing, for any
_USUAL_CHANCE = 0.4
_NEGATIVE = re.compile(r"n't|\b(?:cannot|never|no|nobody|none|nor|not|nothing|without)\b")
_NUMBER = re.compile(
    r"\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million)\b"
)
_OLD_FASHIONED = re.compile(r"\b(?:e'e[nr]|ere|ne'er|o'er|oft)\b|\w+e'er\b|^'")

Swap = tuple[str, str]


def first_phrases(
    written: Sequence[Draft], imitated: Sequence[Draft], common: Sequence[str], engine: Engine
) -> Phrases:
    """Those that the drafts have. The short words are among the `common` ones."""
    counts = changes_in([*written] * LEAST_MARKED + [*imitated])
    marked = [it for it, count in counts.most_common() if count >= LEAST_MARKED and _is_safe(*it)]
    known = (new for old, new in marked if not old and engine.language_model.knows(new))
    additions = list(islice(known, ADDITIONS))
    tallies, syllables = engine.phonemizer.tally(additions), engine.phonemizer.lexicon.counts
    return Phrases(
        _table({(old, new): _USUAL_CHANCE for old, new in marked if old}),
        {it: tally.usual for it, tally in zip(additions, tallies, strict=True)},
        [
            it
            for it in common
            if syllables(it)[:1] == (1,) and (it[1:] or it in "ai") and _is_safe("", it)
        ],
    )


def chances_of_swaps(parts: Iterable[Packed], spelled: Sequence[str]) -> dict[Swap, list[float]]:
    """That each pleases, wherever it was judged."""
    found = defaultdict(list)
    for poems in parts:
        pleases = poems.targets[..., 1]
        is_judged = ~pleases.isnan() & (poems.edits[..., 2] > 0)
        rows = is_judged.nonzero()[:, 0].tolist(), poems.edits[is_judged].tolist()
        for n, (before, after, new), chance in zip(*rows, pleases[is_judged].tolist(), strict=True):
            if old := [spelled[it] for it in poems.tokens[n, before + 1 : after].tolist()]:
                found[" ".join(old).lower(), spelled[new]].append(chance)
    return found


def approved(phrases: Phrases, chances: Mapping[Swap, Sequence[float]], engine: Engine) -> Phrases:
    """With the swaps that were liked, and without those that were not."""
    swaps = {(old, new) for old in phrases.swaps for new in phrases.swaps[old]}
    swaps |= {it for it in chances if sum(own > 0.5 for own in chances[it]) >= LEAST_LIKED}
    means = {}
    for swap in sorted(swaps):
        own = [*chances.get(swap, ()), _USUAL_CHANCE]
        mean = round(sum(own) / len(own), 1)
        if mean >= LEAST_CHANCE and _is_safe(*swap) and not _is_idle(swap, engine):
            means[swap] = mean
    return phrases._replace(swaps=_table(dict(sorted(means.items(), key=lambda it: -it[1]))))


def _table(chances: Mapping[Swap, float]) -> dict[str, dict[str, float]]:
    """The first few for each phrase."""
    found: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for (old, new), chance in chances.items():
        if len(found[old]) < MOST_SWAPS:
            found[old][new] = chance
    return dict(sorted(found.items()))


def _is_safe(old: str, new: str) -> bool:
    """It brings in no crude or old word, no negative comes or goes, and no number changes."""
    is_plain = CRUDE.isdisjoint(new.split()) and not _OLD_FASHIONED.search(new)
    is_renumbered = old and not {*_NUMBER.findall(new)} <= {*_NUMBER.findall(old)}
    return (
        is_plain
        and not is_renumbered
        and bool(_NEGATIVE.search(old)) == bool(_NEGATIVE.search(new))
    )


def _is_idle(swap: Swap, engine: Engine) -> bool:
    """As "a" for "the" is, which mends neither the length nor the metre."""
    counts = engine.phonemizer.lexicon.counts
    return all(is_function_word(it) and counts(it)[:1] == (1,) for it in swap)
