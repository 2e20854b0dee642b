"""The single edits that might fix a line."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from syllabify_lsp.assist.fixes.adding import likely_additions, modifiers, small_additions
from syllabify_lsp.assist.fixes.dropping import dropped_phrases, dropped_words
from syllabify_lsp.assist.fixes.grammar import NEEDED, PAUSE, Candidate, TaggedWord, tag_line
from syllabify_lsp.assist.fixes.substitutions import inflections, synonyms, variants
from syllabify_lsp.assist.fixes.word_order import compounds, reorderings
from syllabify_lsp.assist.fixes.writing import Rewording, as_rewording, is_title_case
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.language import vocabulary
from syllabify_lsp.speech.word_classes import CRUDE

Kind = Literal[
    "word", "phrase", "likely", "small", "modifier", "variant", "inflection", "synonym", "order"
]
_REPAIRS = ("word", "likely", "small")

_LIKELIEST, _MOST_FOR_A_GAP = 48, 8  # words of any length, and of a useful one
_LEAST_SENSE = 0.25


class Passage(NamedTuple):
    """A line in its poem."""

    line: str
    above: Sequence[str] = ()
    below: str = ""
    has_metre: bool = False


class Option(NamedTuple):
    kind: Kind
    sense: float
    rewording: Rewording
    change: int  # the syllables that it adds to the line, as that is usually said
    before: TaggedWord  # which may be in the line above
    removed: Sequence[TaggedWord]
    added: Sequence[str]
    after: TaggedWord
    skimmed_gain: float  # in the line's log probability, by the counts alone

    @property
    def may_repair(self) -> bool:
        """Whether it could undo the loss of a short word, or the gain of a stray one."""
        return self.kind in _REPAIRS and abs(self.change) == 1

    @property
    def may_please(self) -> bool:
        """Whether a sound line could do with it."""
        return self.sense > NEEDED


def options_for(passage: Passage, change: Collection[int], engine: Engine) -> list[Option]:
    """Those that go some way to adding one of the numbers of syllables in `change`."""
    line, above, below, _ = passage
    tokens = tag_line(line, engine.thesaurus)
    if not tokens:
        return []
    if is_title_case(line) and not all(map(is_title_case, filter(None, [*above, below]))):
        tokens = [token._replace(name=True) for token in tokens]  # "New Year's Day"
    preceding = tag_line(above[-1] if above else "", engine.thesaurus)
    following = tag_line(below, engine.thesaurus)
    around = [preceding[-1] if preceding else PAUSE, *tokens, following[0] if following else PAUSE]
    steps = _steps(change)
    proposed = _candidates(passage, tokens, preceding, steps, engine)
    capitals = not any(it[:1].islower() for it in above)
    written = [as_rewording(line, tokens, it, engine.phonemizer, capitals) for _, it in proposed]
    results = [rewording.applied_to(line) for rewording in written]
    old_tally, *tallies = engine.phonemizer.tally([line, *results])
    old_score, *scores = engine.language_model.skim_lines([line, *results], above)
    options: dict[str, Option] = {}
    for n, (kind, (first, end, words, sense)) in enumerate(proposed):
        option = Option(
            kind,
            sense,
            written[n],
            change=tallies[n].usual - old_tally.usual,
            before=around[first],
            removed=tokens[first:end],
            added=vocabulary.tokens(words.replace("*", around[first + 1].word)),
            after=around[end + 1],
            skimmed_gain=scores[n] - old_score,
        )
        if option.change in steps and results[n] != line and not _echoes(option, tokens):
            options.setdefault(results[n], option)
    return [it for it in options.values() if it.may_repair or it.may_please]


def _echoes(option: Option, tokens: Sequence[TaggedWord]) -> bool:
    """Whether it adds an adjective or an adverb that the line has already."""
    said = {token.word for token in tokens if token.chance("adjective adverb") > 0.5}
    return not said.difference(token.word for token in option.removed).isdisjoint(option.added)


def _steps(change: Collection[int]) -> set[int]:
    """What one edit of several may add. Where the length may stay, they may pull both ways."""
    if 0 in change:
        return {-2, -1, 0, 1, 2}
    return {*range(min(change), 0), *range(1, max(change) + 1)}


def _candidates(
    passage: Passage,
    tokens: Sequence[TaggedWord],
    above: Sequence[TaggedWord],
    steps: Collection[int],
    engine: Engine,
) -> list[tuple[Kind, Candidate]]:
    """Those that keep most of the sense come first."""
    line, thesaurus = passage.line, engine.thesaurus
    found: dict[Kind, Iterable[Candidate]] = {
        "variant": variants(tokens, thesaurus),
        "inflection": inflections(tokens, thesaurus, needs_verb=passage.has_metre),
        "synonym": synonyms(tokens, thesaurus),
        "order": [*compounds(line, tokens), *reorderings(line, tokens)],
    }
    if min(steps) < 0:
        found["word"] = dropped_words(tokens, above)
        found["phrase"] = dropped_phrases(tokens)
    if max(steps) > 0:
        found["small"] = small_additions(tokens, above)
        found["modifier"] = modifiers(tokens, thesaurus)
    if min(steps) > 0:
        likely = _likely_words(passage, tokens, steps, engine)
        found["likely"] = likely_additions(tokens, likely, thesaurus)
    proposed = [
        (kind, it)
        for kind, candidates in found.items()
        for it in candidates
        if kind in _REPAIRS or it.sense >= _LEAST_SENSE
    ]
    return sorted(proposed, key=lambda pair: -pair[1].sense)


def _likely_words(
    passage: Passage, tokens: Sequence[TaggedWord], steps: Collection[int], engine: Engine
) -> list[list[str]]:
    """For the gap before each token, and for the end of the line."""
    counts = engine.phonemizer.lexicon.counts

    def is_useful(word: str) -> bool:
        is_word = len(word) > 1 or word in ("a", "i")
        return is_word and word not in CRUDE and any(it in steps for it in counts(word)[:1])

    offsets = [*(token.start for token in tokens), tokens[-1].end]
    found = engine.language_model.likeliest_along(passage.line, offsets, passage.above, _LIKELIEST)
    return [list(islice(filter(is_useful, words), _MOST_FOR_A_GAP)) for words in found]
