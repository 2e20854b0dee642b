"""How likely a poet is to take each draft of a fix, by the editor's verdicts and how it reads."""

import os
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from syllabify_lsp.assist.fixes.drafting import Draft
from syllabify_lsp.assist.fixes.grammar import FINITE
from syllabify_lsp.assist.fixes.options import Option, Passage
from syllabify_lsp.core import RESOURCES
from syllabify_lsp.models.arrays import Array, part, sigmoid, softmax
from syllabify_lsp.models.language.model import LanguageModel
from syllabify_lsp.models.language.ranker import ratings
from syllabify_lsp.models.weights import load_network
from syllabify_lsp.speech.word_classes import ARTICLES, is_function_word

FIX_RANKER = os.path.join(RESOURCES, "fix-ranker.weights")
_EDITOR_SHARE = 0.35  # of the odds of a repair; the rest is the language model's
_SOUND_LINE, _SOUND_METRICAL_LINE = -0.3, 3.0  # the odds of needing none
_NO_REPAIR = -12.0
_REMOVED_TAGS = ("adjective participle", "adverb", "noun nouns", FINITE, "subject object")


class Rated(NamedTuple):
    repairs: float  # the chance that the line has lost or gained a word, and this puts it right
    pleases: float  # the chance that a poet would take it, if the line is sound
    is_harmless: float  # the chance that it keeps the grammar and the sense of such a line


def rated(passage: Passage, drafts: Sequence[Draft], model: LanguageModel) -> list[Rated]:
    weights, rows = load_network(FIX_RANKER, "ranker").weights, features(passage, drafts, model)
    sound = _SOUND_METRICAL_LINE if passage.has_metre else _SOUND_LINE
    repairs = softmax(np.append(rows[:, 0], sound))[:-1]
    pleases, is_harmless = (
        sigmoid(ratings(part(weights, name), rows)) * [it.may_please for it in drafts]
        for name in ("taste", "harmless")
    )
    return list(map(Rated, repairs.tolist(), pleases.tolist(), is_harmless.tolist()))


def features(passage: Passage, drafts: Sequence[Draft], model: LanguageModel) -> Array:
    """(drafts, features). The first is the odds of being a repair."""
    lines = [passage.line, *(it.rewording.applied_to(passage.line) for it in drafts)]
    old, *news = model.score_lines(lines, passage.above[-1:], "".join(passage.below[:1]))
    rows = []
    for draft, new in zip(drafts, news, strict=True):
        removed = sum(model.prior(token.word) for it in draft.edits for token in it.removed)
        added = sum(model.prior(word) for it in draft.edits for word in it.added)
        gain, repairs = new - old + removed, _NO_REPAIR
        if draft.may_repair:
            repairs = _EDITOR_SHARE * draft.edits[0].verdict.repairs + (1 - _EDITOR_SHARE) * gain
        net = np.clip(gain - added, -10, 10)  # a line is no better for commoner words
        worst = np.min([it.verdict[:3] for it in draft.edits], 0).clip(-10)
        each = np.sum([_of_edit(it, model) for it in draft.edits], 0)
        whole = [repairs, net, removed, added, draft.smoothness, passage.has_metre]
        rows.append([*whole, *worst, *each])
    return np.array(rows, np.float32)


def _of_edit(option: Option, model: LanguageModel) -> list[float]:
    """These are added up over a draft's edits."""
    old, new = [token.word for token in option.removed], option.added
    sorts = [not new, not old, bool(old and new)]  # a cut, an addition, a swap
    doubts = np.logaddexp(0, -np.array(option.verdict[:3]) / 2).clip(max=5).tolist()
    lost = [it for it in old if it not in new and not is_function_word(it)]
    brought = [it for it in new if it not in old and not is_function_word(it)]
    kept = model.similarity(lost, brought).max(1).mean() if lost and brought else 0
    return [
        *(sort * it for sort in sorts for it in [1, *doubts, bool(lost), bool(brought)]),
        option.sense,
        bool(option.sense),
        option.verdict.usually_pleases - sorts[2],
        bool(option.verdict.usually_pleases),
        kept,
        len(lost),
        len(brought),
        *(sum(token.chance(tags) for token in option.removed) for tags in _REMOVED_TAGS),
        len(ARTICLES & {*old}) - len(ARTICLES & {*new}),
        any(token.ends_set_phrase for token in option.removed),
        any(token.opens for token in option.removed),
        any(token.closes for token in option.removed),
        "'" in "".join(new),
        "'" in "".join(old),
        sorted(old) == sorted(new),
    ]
