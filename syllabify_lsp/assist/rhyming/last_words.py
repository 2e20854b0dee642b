"""The words that could end a line, and rhyme where its poem wants a rhyme."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from math import inf
from typing import NamedTuple

from syllabify_lsp.assist.due import leaves_rhyme_open
from syllabify_lsp.assist.rhyming.finder import Rhyme
from syllabify_lsp.assist.rhyming.partners import likely_partners
from syllabify_lsp.assist.rhyming.ranking import Slot, candidates, score_rhymes
from syllabify_lsp.caches import Cache
from syllabify_lsp.core import Tally, Word
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Counterpart, Poem
from syllabify_lsp.forms.repetition import best_scheme, rhyme_groups
from syllabify_lsp.forms.targets import wanted_stress
from syllabify_lsp.models.language.model import Gap
from syllabify_lsp.models.language.vocabulary import tokens
from syllabify_lsp.prosody.metre import FOOT, Metre, MetricalLine, metrical_length
from syllabify_lsp.prosody.strictness import Strictness
from syllabify_lsp.speech.word_classes import FUNCTION_WORDS, OBJECTS, PROCLITICS, is_cry

_MOST = 60
_NEAR_AMONG, _MISFITS_AMONG = 20, 8  # of the best; one that is further down is left out
_MISFIT = 2.0  # taken from the score of a word that leaves the line off its metre
_SHORTEST_SHARE = 0.7  # of the shortest line above, which a line must pass where no form says
_LINES_COMPARED = 4
_EXAMPLES = {"1": "stone", "10": "kitten"}  # to try a pattern of stress in the metre


class LastWord(NamedTuple):
    rhyme: Rhyme
    partner_line: tuple[Word, ...]
    score: float
    fits: bool

    @property
    def partner(self) -> Word:
        return self.partner_line[-1]


def last_words(above: Poem, before: str, engine: Engine, typed: str = "") -> Iterator[LastWord]:
    """The best first. `above` has the earlier lines, and this one has `before` and then `typed`."""
    (tally,) = engine.phonemizer.tally([before])
    if _has_hardly_begun(above, tally, typed):
        return
    lines = zip(above.english, engine.phonemizer.read(above.english), strict=True)
    read = [_before_cries(text, words, above.is_song) for text, words in lines]
    partners, taken = _partners(above, read, engine)
    fits = Cache(partial(_fits, above, before, tally, engine))
    may_bend = _may_bend(above, before, tally, typed)

    def is_usable(rhyme: Rhyme) -> bool:
        will_do = fits[rhyme.stress] or (may_bend and _is_long_enough(above, tally, rhyme.stress))
        return will_do and rhyme.word.lower() not in taken

    gap = Gap(before, above=above.english[-_LINES_COMPARED:])
    found = []
    for number, odds in partners.items():
        partner = read[number][-1]
        if _awaits_same_end(before, read[number], engine):
            rhyme = Rhyme(partner.text.lower(), 1, "0", "perfect", 0.0)
            found.append(LastWord(rhyme, read[number], inf, fits=True))
        rhymes = candidates(partner, engine)
        if typed.lower() in taken | {it.word.lower() for it in rhymes if it.kind != "near"}:
            return
        if not typed and _ends_in_rhyme(before, tally, above.tallies[number], rhymes):
            return
        usable = list(filter(is_usable, rhymes))
        scores = score_rhymes(usable, Slot(gap, partner, above.lines[number].text), engine)
        for rhyme, score in zip(usable, scores, strict=True):
            penalty = 0 if fits[rhyme.stress] else _MISFIT
            found.append(LastWord(rhyme, read[number], score + odds - penalty, fits[rhyme.stress]))
    found.sort(key=lambda word: -word.score)
    strictness = above.form.strictness if above.form else "normal"
    yield from islice(_worth_offering(found, typed.lower(), strictness, engine), _MOST)


def _awaits_same_end(before: str, partner: tuple[Word, ...], engine: Engine) -> bool:
    """Whether "…don't end" has rhymed with "…to send it", and lacks only the small word."""
    if len(partner) < 2 or partner[-1].text.lower() not in OBJECTS:
        return False
    (words,) = engine.phonemizer.read([before])
    return engine.prosody.rhymer.kind(words[-1:], partner[-2:-1]) in ("perfect", "identical")


def _before_cries(text: str, words: tuple[Word, ...], is_song: bool) -> tuple[Word, ...]:
    """The rhyme comes before a "yeah" or a "baby", which outside a song must be set off."""
    size = len(words)
    while size > 1 and (is_cry(words[size - 1].text) or words[size - 1].text.lower() == "baby"):
        size -= 1
        is_set_off = text[words[size - 1].end : words[size].start].strip()
        if is_set_off or (is_song and is_cry(words[size].text)):
            words = words[:size]
    return words


def _worth_offering(
    ranked: Sequence[LastWord], typed: str, strictness: Strictness, engine: Engine
) -> Iterator[LastWord]:
    """Those that start with what is typed, and that the `rhyme` rule passes."""
    begun = [word for word in ranked if word.rhyme.word.lower().startswith(typed)]
    if any(word.rhyme.kind != "near" for word in begun):
        best = ranked[:_NEAR_AMONG]
        begun = [word for word in begun if word.rhyme.kind != "near" or word in best]
    begun = [word for place, word in enumerate(begun) if word.fits or place < _MISFITS_AMONG]
    begun = begun[: _MOST + _NEAR_AMONG]
    texts, seen = [word.rhyme.word for word in begun], set()
    for word, text, said in zip(begun, texts, engine.phonemizer.read(texts), strict=True):
        if text not in seen and engine.prosody.rhymer.passes(word.partner_line, said, strictness):
            seen.add(text)
            yield word


def _partners(
    above: Poem, read: Sequence[tuple[Word, ...]], engine: Engine
) -> tuple[dict[int, float], set[str]]:
    """The lines to rhyme with, each with its log odds, and the words that have been used."""
    if above.form and above.form.schemes:
        scheme, _ = best_scheme(read, above.form, engine.prosody.rhymer)
        groups = (it for it in rhyme_groups(scheme[: len(read) + 1]) if len(read) in it)
        used = [number for group in groups for number in group[:-1] if read[number]]
        surest = sorted(used, key=lambda number: _doubt(read[number][-1]))[:1]
        odds = dict.fromkeys(surest, 0.0)
    elif above.form and not leaves_rhyme_open(above.form):
        odds, used = {}, []
    else:
        likely = likely_partners(above, read, engine.prosody.rhymer)
        odds = {number: score for number, score in likely.items() if read[number]}
        used = list(odds)
    return odds, {read[number][-1].text.lower() for number in used}


def _doubt(word: Word) -> tuple[bool, bool]:
    """The rhyme is surest in a word that ends on its stress, and is not a guess."""
    return word.readings[0].stress.endswith("0"), word.readings[0].source == "model"


def _shortest(above: Poem) -> int:
    return min(tally.usual for tally in above.tallies[-_LINES_COMPARED:])


def _has_hardly_begun(above: Poem, before: Tally, typed: str) -> bool:
    """Where the form sets no length, the lines above show it."""
    form = above.form
    if form and form.schemes:
        return bool(typed) and not form.lengths and 3 * before.usual < _shortest(above)
    return 2 * before.usual < _shortest(above)


def _ends_in_rhyme(before: str, tally: Tally, partner: Tally, rhymes: Sequence[Rhyme]) -> bool:
    """Whether the line is as long as its partner, and rhymes with it already."""
    last = tokens(before)[-1:]
    is_true = any([it.word.lower()] == last and it.kind != "near" for it in rhymes)
    return is_true and tally.usual >= partner.usual and last[0] not in FUNCTION_WORDS


def _is_long_enough(above: Poem, before: Tally, stress: str) -> bool:
    return before.usual + len(stress) > _SHORTEST_SHARE * _shortest(above)


def _may_bend(above: Poem, text: str, before: Tally, typed: str) -> bool:
    """Poets stretch a metre or a tune for a word. But a line that has filled it may be finished."""
    form = above.form
    if form and above.is_song:
        return not form.exact
    if form is None or form.metre not in FOOT or form.syllables:
        return False
    length = metrical_length(form.metre, form.feet[_place(above, form)], slack=0)
    may_end = PROCLITICS.isdisjoint(tokens(text)[-1:])
    is_full = may_end and length.least <= before.usual <= length.most
    return bool(typed) or not is_full


def _place(above: Poem, form: Form) -> int:
    return (len(above.lines) if form.schemes else above.sizes[-1]) % form.lines


def _fits(above: Poem, text: str, before: Tally, engine: Engine, stress: str) -> bool:
    """Whether a word with this stress would make the line whole."""
    form = above.form
    if counterpart := above.counterpart_of(len(above.lines)):
        return _ends_the_tune(counterpart, before, stress, engine)
    if form is None or not (form.schemes or form.metre):
        return _is_long_enough(above, before, stress)
    number = _place(above, form)
    if form.syllables and form.syllables[number].miss(before.plus((len(stress),))):
        return False
    if form.metre is None or form.metre not in FOOT:
        return True
    feet = form.feet[number]
    if _lands_on_last_beat(before.usual, stress, form.metre, feet):
        return True
    # A line that seems to have no room left may still scan, by an elision.
    excess = before.usual - metrical_length(form.metre, feet, slack=0).most
    if excess not in (0, 1) or stress not in _EXAMPLES:
        return False
    texts = (text, f"{text} {_EXAMPLES[stress]}")
    lines = [[MetricalLine(it, form.metre, feet, form.strictness)] for it in texts]
    without, with_word = (bool(fit and not fit.fault) for fit in engine.prosody.fitter.fit(lines))
    return with_word and not without


def _ends_the_tune(counterpart: Counterpart, before: Tally, stress: str, engine: Engine) -> bool:
    if counterpart.tally.mask and not counterpart.tally.mask & before.plus((len(stress),)).mask:
        return False
    beats = wanted_stress(counterpart, engine.prosody)[-len(stress) :]
    return ("1", "-") not in zip(stress, beats, strict=False)


def _lands_on_last_beat(before: int, stress: str, metre: Metre, feet: int) -> bool:
    foot = FOOT[metre]
    last_beat = (feet - 1) * len(foot) + foot.index("+") + 1
    # A line of anapests often drops its first syllable.
    places = (last_beat - 1, last_beat) if metre == "anapestic" else (last_beat,)
    stressed = len(stress.rstrip("0")) or len(stress)
    # The last beat is on the last stress, or on a weak ending well clear of it: "memory".
    beats = {stressed, len(stress)} if len(stress) - stressed > 1 else {stressed}
    return any(
        before + beat in places
        and all((beat - 1 - at) % len(foot) == 0 for at, level in enumerate(stress) if level == "1")
        for beat in beats
    )
