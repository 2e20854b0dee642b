"""The single edits that might fix a line."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from syllabify_lsp.assist.fixes.adding import likely_additions, modifiers, settings, small_additions
from syllabify_lsp.assist.fixes.grammar import NEEDED, PAUSE, Candidate, TaggedWord, tag_line
from syllabify_lsp.assist.fixes.guards import breaks_grammar, echoes
from syllabify_lsp.assist.fixes.reading import Reading, Verdict
from syllabify_lsp.assist.fixes.substitutions import inflections, synonyms, variants
from syllabify_lsp.assist.fixes.word_order import compounds, moved_phrases, reorderings
from syllabify_lsp.assist.fixes.writing import Rewording, as_rewording, is_title_case
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.language import vocabulary
from syllabify_lsp.prosody.metre import MetricalLine
from syllabify_lsp.speech.word_classes import CRUDE

Kind = Literal[
    "stray",
    "likely",
    "small",
    "modifier",
    "variant",
    "inflection",
    "synonym",
    "order",
    "learned",
]
_REPAIRS = ("stray", "likely", "small")

_LIKELIEST, _MOST_FOR_A_GAP = 48, 8  # words of any length, and of a useful one
_LEAST_SENSE = 0.25


class Passage(NamedTuple):
    """A line in its poem."""

    line: str
    above: Sequence[str] = ()
    below: str = ""
    has_metre: bool = False  # or a tune
    wanted: MetricalLine | None = None
    nearby: Sequence[str] = ()  # more lines, whose words a new one must not repeat or gainsay
    keeps_end: bool = False  # its last word must stay


class Option(NamedTuple):
    kind: Kind
    sense: float
    rewording: Rewording
    change: int  # the syllables that it adds to the line, as that is usually said
    before: TaggedWord  # which may be in the line above
    removed: Sequence[TaggedWord]
    added: Sequence[str]
    after: TaggedWord
    verdict: Verdict
    skimmed_gain: float  # in the line's log probability, by the counts alone
    may_repair: bool  # it could undo the loss of a short word, or the gain of a stray one
    may_please: bool  # a sound line could do with it


def options_for(passage: Passage, change: Collection[int], engine: Engine) -> list[Option]:
    """Those that go some way to adding one of the numbers of syllables in `change`."""
    line, above, below, *_ = passage
    tokens = tag_line(line, engine.thesaurus)
    if not tokens:
        return []
    if is_title_case(line) and not all(map(is_title_case, filter(None, [*above, below]))):
        tokens = [token._replace(name=True) for token in tokens]  # "New Year's Day"
    *earlier, following = [tag_line(it, engine.thesaurus) for it in [*above, below]]
    preceding = earlier[-1] if earlier else []
    around = [preceding[-1] if preceding else PAUSE, *tokens, following[0] if following else PAUSE]
    steps = _steps(change, passage.has_metre)
    proposed = _candidates(passage, tokens, preceding, following, change, engine)
    reading = Reading([*earlier, tokens, following], len(earlier), passage.has_metre, engine)
    learned = reading.proposals()
    verdicts = [*reading.verdicts([it for _, it in proposed]), *learned.values()]
    proposed += [("learned", it) for it in learned]
    capitals = not any(it[:1].islower() for it in above)
    written = [as_rewording(line, tokens, it, engine.phonemizer, capitals) for _, it in proposed]
    results = [rewording.applied_to(line) for rewording in written]
    old_tally, *tallies = engine.phonemizer.tally([line, *results])
    old_score, *scores = engine.language_model.skim_lines([line, *results], above)
    options: dict[str, Option] = {}
    for n, (kind, edit) in enumerate(proposed):
        first, end, words, sense = edit
        is_likely = verdicts[n].is_likely and not breaks_grammar(edit, tokens, around[first])
        step = tallies[n].usual - old_tally.usual
        option = Option(
            kind,
            sense,
            written[n],
            change=step,
            before=around[first],
            removed=tokens[first:end],
            added=vocabulary.tokens(words.replace("*", around[first + 1].word)),
            after=around[end + 1],
            verdict=verdicts[n],
            skimmed_gain=scores[n] - old_score,
            may_repair=end - first + len(words.split()) == abs(step) == 1 and step in change,
            may_please=sense > NEEDED or is_likely,
        )
        moves_end = end == len(tokens) and option.added[-1:] != [tokens[-1].word]
        is_barred = (moves_end and passage.keeps_end) or echoes(option.added, first, end, tokens)
        if step in steps and results[n] != line and not is_barred:
            options.setdefault(results[n], option)
    return [it for it in options.values() if it.may_repair or it.may_please]


def _steps(change: Collection[int], has_metre: bool) -> range:
    """What one edit may add. It may go too far, or the wrong way, if another undoes that."""
    slack = 2 if has_metre else 1
    return range(min(0, *change) - slack, max(0, *change) + slack + 1)


def _candidates(
    passage: Passage,
    tokens: Sequence[TaggedWord],
    above: Sequence[TaggedWord],
    below: Sequence[TaggedWord],
    change: Collection[int],
    engine: Engine,
) -> list[tuple[Kind, Candidate]]:
    """Those that keep most of the sense come first."""
    line, thesaurus = passage.line, engine.thesaurus
    found: dict[Kind, Iterable[Candidate]] = {
        "variant": variants(tokens, thesaurus),
        "inflection": inflections(tokens, thesaurus, needs_verb=passage.has_metre),
        "synonym": synonyms(tokens, thesaurus),
        "order": compounds(line, tokens),
    }
    if passage.has_metre:
        moves = *reorderings(line, tokens), *moved_phrases(line, tokens)
        found["order"] = [*found["order"], *moves]
    if passage.has_metre or min(change) < 0:
        alone = [token.opens and token.closes for token in tokens]
        found["stray"] = [Candidate(n, n + 1, "", 0) for n in range(len(tokens)) if not alone[n]]
    if passage.has_metre or max(change) > 0:
        words = vocabulary.tokens(" ".join([line, *passage.above, passage.below, *passage.nearby]))
        found["small"] = small_additions(tokens, above, thesaurus)
        found["modifier"] = [
            *modifiers(tokens, set(words), thesaurus),
            *settings(tokens, below, thesaurus),
        ]
    if min(change) == 1:
        found["likely"] = likely_additions(tokens, _likely_words(passage, tokens, engine))
    proposed = [
        (kind, it)
        for kind, candidates in found.items()
        for it in candidates
        if kind in _REPAIRS or it.sense >= _LEAST_SENSE
    ]
    return sorted(proposed, key=lambda pair: -pair[1].sense)


def _likely_words(
    passage: Passage, tokens: Sequence[TaggedWord], engine: Engine
) -> list[list[str]]:
    """For the gap before each token, and for the end of the line."""
    counts = engine.phonemizer.lexicon.counts

    def is_useful(word: str) -> bool:
        is_word = len(word) > 1 or word in ("a", "i")
        return is_word and word not in CRUDE and counts(word)[:1] == (1,)

    offsets = [*(token.start for token in tokens), tokens[-1].end]
    found = engine.language_model.likeliest_along(passage.line, offsets, passage.above, _LIKELIEST)
    return [list(islice(filter(is_useful, words), _MOST_FOR_A_GAP)) for words in found]
