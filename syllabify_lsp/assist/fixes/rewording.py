"""The few small changes of wording that best bring a line to what its form wants.

Many are proposed. Those that the checker passes are ranked by how much better the language model
finds the line, and by how much of its sense they keep.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from syllabify_lsp.assist.fixes.adding import adding_candidates
from syllabify_lsp.assist.fixes.dropping import dropping_candidates
from syllabify_lsp.assist.fixes.grammar import DOUBTFUL, Candidate, TaggedWord, is_prose, tag_line
from syllabify_lsp.assist.fixes.substitutions import (
    contraction_candidates,
    synonym_candidates,
    verb_candidates,
)
from syllabify_lsp.assist.fixes.word_order import moving_candidates
from syllabify_lsp.assist.fixes.writing import Rewording, as_rewording
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.language import vocabulary
from syllabify_lsp.models.language.model import LanguageModel
from syllabify_lsp.speech.word_classes import CRUDE

LineScorer = Callable[[Sequence[str]], list[float]]

MOST_OFFERED = 4
_MOST_FOR_A_GAP = 16
_MOST_JUDGED = 40  # by the checker
_MOST_SCORED = 20  # by the network
_MOST_PAIRED = 6  # of each length


class _Kind(NamedTuple):
    """How to judge a kind of change. Gains are in nats, as the model's scores are."""

    bonus: float  # in the ranking
    sense_weight: float
    least_gains: tuple[float, ...]  # to be offered, at each of _SENSES


# These were set on the forum haiku's development half, and on slips written for the purpose.
_SENSES = (0.0, 0.1, 0.3, 0.55, 0.8, 1.0)
_ADDING = _Kind(1.0, 1.0, (4.0, 2.0, 0.0, -2.0, -2.0, -2.0))
_DROPPING = _Kind(2.5, 1.0, (2.0, 0.8, -1.5, -6.0, -9.0, -9.0))
_SWAPPING = _Kind(-4.0, 11.0, (9.0, 9.0, 0.0, -2.5, -6.0, -9.0))
_APT_WORD = 5.0  # about what it costs to add one
_AT_EDGE, _REPEAT = 0.5, 0.8  # taken from a word added at either end, and one that is there already
_RARITY_FORGIVEN = 0.5  # of a synonym's
_SECOND_CHANGE = 5.0
_SKIMMING_ERROR = 4.0  # by which the counts alone may misjudge a gain
_ROUGHNESS_WEIGHT = 0.8
_FARTHEST_BEHIND = 4.0  # the best


class _Option(NamedTuple):
    rewording: Rewording
    change: int  # the syllables that it adds to the line, as that is usually said
    sense: float
    least_gain: float  # by the model, for it to be offered
    bonus: float  # added to that gain in the ranking


class _Scored(NamedTuple):
    gain: float
    option: _Option

    @property
    def score(self) -> float:
        return self.gain + self.option.bonus

    @property
    def reads_well(self) -> bool:
        return self.gain >= self.option.least_gain


def rewordings(
    line: str,
    fits: Callable[[str], bool],
    engine: Engine,
    change: Collection[int],
    above: Sequence[str] = (),
    below: str = "",
    is_safe: Callable[[Rewording], bool] = lambda rewording: True,
    roughness: Callable[[str], float] = lambda line: 0.0,
) -> list[Rewording]:
    """A few rewordings of a line that `fits` accepts, best first.

    `change` holds the numbers of syllables that, added to the line, could fix it. `is_safe` says
    whether the line's markup allows a rewording; one that it forbids leaves its place to the next.
    `roughness` is how far a line that fits still bends its metre.
    """
    if not change or is_prose(line):
        return []
    model = engine.language_model

    def ranked(options: Sequence[_Option], score_lines: LineScorer) -> list[_Scored]:
        old, *news = score_lines([line, *(it.rewording.applied_to(line) for it in options)])
        scored = [_Scored(new - old, it) for new, it in zip(news, options, strict=True)]
        return sorted(scored, key=lambda it: -it.score)

    skim = partial(model.skim_lines, above=above)
    read = partial(model.score_lines, above=above, below=below)
    skimmed = ranked(_options(line, above, engine, change), skim)
    hopeful = [it for it in skimmed if it.gain >= it.option.least_gain - _SKIMMING_ERROR]
    # Each of two changes must read well alone, or the better would carry the worse.
    mild = [it.option for it in hopeful if it.option.sense >= DOUBTFUL and it.reads_well]
    halves = _halves(mild, change, lambda it: fits(it.applied_to(line)))
    pairs = ranked(list(_paired(halves, line, change)), skim)

    by_result: dict[str, _Option] = {}
    for _, option in sorted(hopeful + pairs, key=lambda it: -it.score):
        if option.change in change:
            by_result.setdefault(option.rewording.applied_to(line), option)
    by_result.pop(line, None)
    passing = (
        it._replace(bonus=it.bonus - _ROUGHNESS_WEIGHT * roughness(text))
        for text, it in islice(by_result.items(), _MOST_JUDGED)
        if fits(text)
    )
    scored = ranked(list(islice(passing, _MOST_SCORED)), read)
    safe = (it for it in scored if it.reads_well and is_safe(it.option.rewording))
    kept = list(islice(safe, MOST_OFFERED))
    return [it.option.rewording for it in kept if it.score >= kept[0].score - _FARTHEST_BEHIND]


def _options(
    line: str, above: Sequence[str], engine: Engine, change: Collection[int]
) -> list[_Option]:
    tokens = tag_line(line, engine.thesaurus)
    if not tokens:
        return []
    candidates = list(_candidates(line, tokens, above, engine, change))
    capitals = not any(it[:1].islower() for it in above)
    written = [as_rewording(line, tokens, it, engine.phonemizer, capitals) for it in candidates]
    results = [rewording.applied_to(line) for rewording in written]
    old, *news = engine.phonemizer.tally([line, *results])
    words = [Counter(vocabulary.tokens(text)) for text in (line, *results)]
    options = []
    for candidate, rewording, new, after in zip(candidates, written, news, words[1:], strict=True):
        kind = _kind_of(candidate)
        credit = _credit(kind, words[0], after, engine.language_model)
        if kind is _ADDING and (candidate.first == 0 or candidate.end == len(tokens)):
            credit -= _AT_EDGE
        least = float(np.interp(candidate.sense, _SENSES, kind.least_gains)) - credit
        bonus = credit + kind.bonus + kind.sense_weight * candidate.sense
        options.append(_Option(rewording, new.usual - old.usual, candidate.sense, least, bonus))
    return options


def _kind_of(candidate: Candidate) -> _Kind:
    if candidate.first == candidate.end or candidate.words.startswith("* "):
        return _ADDING
    return _SWAPPING if candidate.words else _DROPPING


def _credit(kind: _Kind, old: Counter[str], new: Counter[str], model: LanguageModel) -> float:
    """Added to the model's gain: a line is no better for having fewer or commoner words."""
    added, removed = list((new - old).elements()), list((old - new).elements())
    if kind is _ADDING:
        return _APT_WORD - _REPEAT if old.keys() & added else _APT_WORD
    if kind is _DROPPING:
        return sum(model.prior(word) for word in removed)
    if len(added) == len(removed) == 1:
        return _RARITY_FORGIVEN * (model.prior(removed[0]) - model.prior(added[0]))
    return 0.0


def _candidates(
    line: str,
    tokens: Sequence[TaggedWord],
    above: Sequence[str],
    engine: Engine,
    change: Collection[int],
) -> Iterator[Candidate]:
    thesaurus = engine.thesaurus
    preceding = tag_line(above[-1], thesaurus) if above and not is_prose(above[-1]) else []
    for propose in contraction_candidates, verb_candidates, synonym_candidates:
        yield from (it for it in propose(tokens, thesaurus) if it.sense >= DOUBTFUL)
    yield from dropping_candidates(tokens, preceding)
    if max(change) >= 0:
        offsets = [*(token.start for token in tokens), tokens[-1].end]
        found = engine.language_model.likeliest_along(line, offsets, above, 6 * _MOST_FOR_A_GAP)
        likely = [_useful_words(words, engine, change) for words in found]
        yield from adding_candidates(tokens, preceding, likely, thesaurus)
    if 0 in change:
        yield from moving_candidates(line, tokens)


def _useful_words(words: list[str], engine: Engine, change: Collection[int]) -> list[str]:
    """Those of a length that could help."""
    words = [word for word in words if (len(word) > 1 or word in "ai") and word not in CRUDE]
    counts = engine.phonemizer.lexicon.counts
    useful = (word for word in words if not set(change).isdisjoint(counts(word)[:1]))
    return [*islice(useful, _MOST_FOR_A_GAP), *words[:3]]


def _halves(
    options: Sequence[_Option], change: Collection[int], is_enough: Callable[[Rewording], bool]
) -> Iterator[_Option]:
    """The first few of each length that do not fix the line alone."""
    taken: Counter[int] = Counter()
    for option in options:
        if taken[option.change] < _MOST_PAIRED:
            taken[option.change] += 1
            if option.change not in change or not is_enough(option.rewording):
                yield option


def _paired(options: Iterable[_Option], line: str, change: Collection[int]) -> Iterator[_Option]:
    """Two at once, for a line that no one change fixes well."""
    for pair in combinations(options, 2):
        first, second = sorted(pair)
        left, right = first.rewording, second.rewording
        between = line[left.end : right.start]
        pull_together = first.change * second.change > 0 or 0 in change  # or shift the stresses
        is_enough = pull_together and first.change + second.change in change
        if is_enough and left.end <= right.start and between.strip():
            title = f"{left.title}; {right.title[0].lower()}{right.title[1:]}"
            yield _Option(
                Rewording(left.start, right.end, left.text + between + right.text, title),
                first.change + second.change,
                first.sense * second.sense,
                first.least_gain + second.least_gain,
                first.bonus + second.bonus - _SECOND_CHANGE,
            )
