"""Estimate how each word is used, from the small words before it in glosses and in verse."""

import re
from collections import Counter
from collections.abc import Mapping

from trainer import corpora

# Tags, words that only they follow, and about how many of their uses follow one of those.
CUES = (
    (("noun", "nouns"), "the|a|an|my|thy|his|our|their|of", 0.45),
    (("verb", "verbs"), "i|we|they|he|she|it|who|which|will|shall|can|may|not", 0.3),
)
PRIOR_USES = 20  # WordNet's counts, which are by lemma and from prose, weigh as this many uses


class UsageCounts:
    def __init__(self, glosses: str) -> None:
        verse = [" ".join(lines) for n in corpora.RHYMED_BOOKS for lines in corpora.book_stanzas(n)]
        text = ";".join([glosses, *verse]).lower()
        word = r"(?=([a-z]+))"  # which may be the next cue
        cues = [cue for _, cue, _ in CUES]
        self._after = {cue: Counter(re.findall(rf"\b(?:{cue}) {word}", text)) for cue in cues}

    def tag_shares(self, form: str, weights: Mapping[str, float]) -> dict[str, float]:
        """How a form divides among its tags: "leaves" is mostly a noun, though "leave" is not."""
        shares = {tag: weight / sum(weights.values()) for tag, weight in weights.items()}
        uses = {
            tag: PRIOR_USES * shares[tag] + self._after[cue][form] / rate
            for tags, cue, rate in CUES
            for tag in tags
            if tag in shares
        }
        rivals = sum(shares[tag] for tag in uses)
        return shares | {tag: rivals * count / sum(uses.values()) for tag, count in uses.items()}
