"""The single edits that might fix a line."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import PAUSE, Candidate, TaggedWord, phrase_of, tag_line
from syllabify_lsp.assist.fixes.guards import breaks_grammar, echoes
from syllabify_lsp.assist.fixes.reading import Reading, Verdict, cuts_and_swaps, encoded
from syllabify_lsp.assist.fixes.substitutions import inflections, synonyms, variants
from syllabify_lsp.assist.fixes.word_order import compounds, moved_phrases, reorderings
from syllabify_lsp.assist.fixes.writing import Rewording, as_rewording, is_title_case
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.language import vocabulary
from syllabify_lsp.prosody.metre import MetricalLine
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus

_LEAST_SENSE = 0.25
_LEAST_ODDS = -2.5  # of pleasing
_LEAST_REPAIR, _LEAST_METRICAL_REPAIR = -6.0, -3.0  # the editor's odds of being one
_POETIC = re.compile(r"^'t|[aeo]'e[nr]")
_SAFE = Verdict(comes_to_mind=2, pleases=4, is_harmless=8, repairs=0, usually_pleases=0.9)


class Passage(NamedTuple):
    """A line in its poem."""

    line: str
    above: Sequence[str] = ()
    below: Sequence[str] = ()
    has_metre: bool = False  # or a tune
    wanted: MetricalLine | None = None
    keeps_end: bool = False  # its last word must stay


class Option(NamedTuple):
    rewording: Rewording
    change: int  # the syllables that it adds to the line, as that is usually said
    sense: float  # how much of the line's it keeps, if a rule proposed it
    before: TaggedWord  # which may be in the line above
    removed: Sequence[TaggedWord]
    added: Sequence[str]
    verdict: Verdict
    may_repair: bool  # it could undo the loss of a short word, or the gain of a stray one
    may_please: bool  # a sound line could do with it


def options_for(passage: Passage, change: Collection[int], engine: Engine) -> list[Option]:
    """Those that go some way to adding one of the numbers of syllables in `change`."""
    line, above, below, has_metre, *_ = passage
    tokens = tag_line(line, engine.thesaurus)
    if not tokens:
        return []
    if is_title_case(line) and not all(map(is_title_case, [*above, *below])):
        tokens = [token._replace(name=True) for token in tokens]  # "New Year's Day"
    steps = _steps(change, has_metre)
    likely = _likely_edits(passage, tokens, change, engine)
    capitals = not any(it[:1].islower() for it in above)
    written = [as_rewording(line, tokens, it, engine.phonemizer, capitals) for it in likely]
    results = [rewording.applied_to(line) for rewording in written]
    old_tally, *tallies = engine.phonemizer.tally([line, *results])
    preceding = tag_line(above[-1], engine.thesaurus)[-1:] if above else []
    around = [*(preceding or [PAUSE]), *tokens, PAUSE]
    options: dict[str, Option] = {}
    for n, (edit, (verdict, may_repair)) in enumerate(likely.items()):
        first, end, words, sense = edit
        step = tallies[n].usual - old_tally.usual
        added = vocabulary.tokens(words.replace("*", around[first + 1].word))
        is_sound = sense or not breaks_grammar(edit, tokens, around[first])
        option = Option(
            written[n],
            step,
            sense,
            before=around[first],
            removed=tokens[first:end],
            added=added,
            verdict=verdict,
            may_repair=may_repair and abs(step) == 1,
            may_please=bool(is_sound and _may_please(edit, verdict) and (step or has_metre)),
        )
        moves_end = end == len(tokens) and added[-1:] != [tokens[-1].word]
        is_barred = (moves_end and passage.keeps_end) or echoes(added, first, end, tokens)
        if step in steps and results[n] != line and not is_barred:
            options.setdefault(results[n], option)
    return [it for it in options.values() if it.may_repair or it.may_please]


def _likely_edits(
    passage: Passage, tokens: Sequence[TaggedWord], change: Collection[int], engine: Engine
) -> dict[Candidate, tuple[Verdict, bool]]:
    """Each with whether it may be a repair."""
    line, above, below, has_metre, *_ = passage
    reading = Reading(encoded([*above, line, *below], has_metre), len(above), tokens, engine.editor)
    lost = list(reading.lost_words()) if 1 in change else []
    repairs = {it[:3] for it in lost} | {(n, n + 1, "") for n in range(len(tokens)) if -1 in change}
    proposed = [
        *proposed_by_rules(line, tokens, has_metre, engine.thesaurus),
        *lost,
        *cuts_and_swaps(tokens, engine.editor.phrases.swaps),
        *reading.additions(range(1, _steps(change, has_metre).stop)),
    ]
    least = _LEAST_METRICAL_REPAIR if has_metre else _LEAST_REPAIR
    likely = {}
    for edit, verdict in zip(proposed, reading.verdicts(proposed), strict=True):
        verdict = _SAFE if _spells_out(edit, tokens) else verdict
        may_repair = edit[:3] in repairs and verdict.repairs > least
        if may_repair or _may_please(edit, verdict):
            likely[edit] = verdict, may_repair
    return likely


def _may_please(edit: Candidate, verdict: Verdict) -> bool:
    """One that a rule vouches for needs less of the editor's favour."""
    return verdict.pleases + 2 * edit.sense > _LEAST_ODDS


def _spells_out(edit: Candidate, tokens: Sequence[TaggedWord]) -> bool:
    """As "over" does "o'er", which the editor has seldom seen."""
    old = phrase_of(tokens[edit.first : edit.end])
    return bool(edit.sense and edit.words and _POETIC.search(old))


def _steps(change: Collection[int], has_metre: bool) -> range:
    """What one edit may add. It may go too far, or the wrong way, if another undoes that."""
    slack = 2 if has_metre else 1
    return range(min(0, *change) - slack, max(0, *change) + slack + 1)


def proposed_by_rules(
    line: str, tokens: Sequence[TaggedWord], has_metre: bool, thesaurus: Thesaurus
) -> list[Candidate]:
    found = [
        *variants(tokens, thesaurus),
        *inflections(tokens, thesaurus, needs_verb=has_metre),
        *synonyms(tokens, thesaurus),
        *compounds(line, tokens),
    ]
    if has_metre:
        found += [*reorderings(line, tokens), *moved_phrases(line, tokens)]
    return sorted((it for it in found if it.sense >= _LEAST_SENSE), key=lambda it: -it.sense)
