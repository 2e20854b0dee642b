"""Edits that put a rhyme or a synonym in a word's place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from syllabify_lsp.assist.fixes.trials import Excerpt
from syllabify_lsp.assist.fixes.word_fixes import faults_with
from syllabify_lsp.assist.fixes.writing import article_for, in_place_of
from syllabify_lsp.assist.places import Change, Edit, Fix, Place, word_at
from syllabify_lsp.assist.rhyming.finder import Rhyme, is_crude, with_g_as
from syllabify_lsp.assist.rhyming.ranking import Slot, candidates, score_rhymes
from syllabify_lsp.assist.rhyming.search import has_stress
from syllabify_lsp.assist.synonyms import synonyms_in_line
from syllabify_lsp.core import Word, in_full
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.end_words import before_endings
from syllabify_lsp.forms.repetition import broken_rhymes
from syllabify_lsp.forms.targets import line_fits, with_places
from syllabify_lsp.models.language.model import Gap
from syllabify_lsp.models.language.vocabulary import tokens
from syllabify_lsp.speech.folding import plain_spelling
from syllabify_lsp.speech.word_classes import ARTICLES

_MOST_FIXES, _MOST_LISTED = 5, 8
_LINES_ABOVE = 3  # that the language model reads
_MOST_TRIED = 16
_MOST_MISSES = 2  # words of one pattern of stress that fail the form, before it is given up
_MEANING_WEIGHT = 4  # of a similarity to the word that goes, against a log probability
_MARGIN = 3  # a fix that scores this far below the first is not offered
_NEAR = 4  # taken from a near rhyme's score in a list of a word's rhymes
# By the syllables that a synonym adds: how many are listed, and what is said of them.
_MOST_SYNONYMS = {0: 4, -1: 2, 1: 2}
_REMARKS = {0: "", -1: " (a syllable shorter)", 1: " (a syllable longer)"}
_SYNONYMS_TRIED = 6  # of each length, since markup that forbids one word forbids most


def rhyme_fixes(place: Place, excerpt: Excerpt, engine: Engine) -> list[Fix]:
    """Last words for a line that fails to rhyme, by their sense there."""
    poem, number = with_places(place.poem, engine.prosody, unfinished=True), place.number
    if poem.form is None:
        return []
    words = before_endings(engine.phonemizer.read(poem.english), poem.form, engine.prosody)
    fits = partial(line_fits, poem, engine.prosody)
    strays = broken_rhymes(poem.lines, words, poem.form, engine.prosody.rhymer, fits)
    other = dict(strays).get(number)
    if other is None:
        return []
    old, partner = words[number][-1], words[other][-1]
    slot = Slot(_gap(place, old), partner, poem.lines[other].text)
    ends = {said[-1].text.lower() for said in words if said}
    rhymes = [it for it in candidates(partner, engine) if it.word.lower() not in ends]
    likeness = engine.language_model.similarity([it.word for it in rhymes], [old.text])[:, 0]
    scores = score_rhymes(rhymes, slot, engine) + _MEANING_WEIGHT * likeness
    ranked = _ranked(rhymes, scores)
    fixes = _replacements(ranked, old, place, excerpt, engine, partner, mends="rhyme")
    best = list(islice(fixes, _MOST_FIXES))
    spelled = (with_g_as(partner, it.word).lower() for it in rhymes)
    score_of = dict(zip(spelled, scores, strict=True))
    return [
        Fix(f"Change “{old.text}” to “{new}”, to rhyme with “{partner.text}”", edits)
        for new, edits in best
        if score_of[plain_spelling(new)] > score_of[plain_spelling(best[0][0])] - _MARGIN
    ]


def listed_rhymes(place: Place, excerpt: Excerpt, engine: Engine) -> list[Fix]:
    """The rhymes of the word at the cursor that read best in its place, and break no rule."""
    (words,) = engine.phonemizer.read([place.line.text])
    old = word_at(words, place.offset)
    if old is None or old.text.lower() in ARTICLES or any(map(str.isdigit, old.text)):
        return []
    as_said_here = old._replace(readings=tuple(in_full(old.readings))[:1])
    rhymes = candidates(as_said_here, engine)
    scores = score_rhymes(rhymes, Slot(_gap(place, old), old), engine)
    scores = [s - _NEAR if it.kind == "near" else s for it, s in zip(rhymes, scores, strict=True)]
    fixes = _replacements(_ranked(rhymes, scores), old, place, excerpt, engine, old)
    return [
        Fix(f"Rhyme for “{old.text}”: {new}", edits) for new, edits in islice(fixes, _MOST_LISTED)
    ]


def listed_synonyms(place: Place, excerpt: Excerpt, engine: Engine) -> list[Fix]:
    """Those that keep the count and the stress of the word at the cursor, then the others."""
    line = place.line
    (words,) = engine.phonemizer.read([line.text])
    old = word_at(words, place.offset)
    if old is None:
        return []
    stress = old.readings[0].stress
    below = "".join(place.poem.english[place.number + 1 :][:1])
    found = synonyms_in_line(line.text, old.start, engine, _gap(place, old).above, below)
    fixes: list[Fix] = []
    for change, most in _MOST_SYNONYMS.items():
        wanted = [
            (synonym.word, Change(line, rewording.start, rewording.end, rewording.text))
            for synonym, rewording in found
            if synonym.syllables == len(stress) + change
            and (change or len(stress) == 1 or has_stress(synonym.stress, stress.replace("2", "0")))
        ]
        safe = (
            Fix(f"Synonym for “{old.text}”: {word}{_REMARKS[change]}", edits)
            for word, rewritten in wanted[:_SYNONYMS_TRIED]
            if (edits := excerpt.rewritten([rewritten]))
        )
        fixes += islice(safe, most)
    return fixes


def _gap(place: Place, word: Word) -> Gap:
    text, above = place.line.text, place.poem.english[: place.number]
    return Gap(text[: word.start], text[word.end :], above[-_LINES_ABOVE:])


def _ranked(rhymes: Sequence[Rhyme], scores: Sequence[float]) -> list[Rhyme]:
    pairs = sorted(zip(rhymes, scores, strict=True), key=lambda pair: -pair[1])
    return [rhyme for rhyme, _ in pairs if not is_crude(rhyme)]


def _replacements(
    rhymes: Sequence[Rhyme],
    old: Word,
    place: Place,
    excerpt: Excerpt,
    engine: Engine,
    partner: Word,
    mends: str = "",
) -> Iterator[tuple[str, tuple[Edit, ...]]]:
    """Those that add no finding, and clear the line of the rule that is named."""
    poem, number = place.poem, place.number
    allowed = faults_with(poem, {}, engine) - {(mends, number)}
    article = tokens(place.line.text[: old.start])[-1:]
    is_name = not engine.thesaurus.usages(old.text.lower())
    misses: Counter[str] = Counter()
    hopeful = (it for it in rhymes if misses[it.stress] < _MOST_MISSES)
    for rhyme in islice(hopeful, _MOST_TRIED):
        word = with_g_as(partner, rhyme.word)
        new = in_place_of(place.line.text, old.start, old.end, word, is_name=is_name)
        change = Change(place.line, old.start, old.end, new)
        if article in (["a"], ["an"]) and article != [article_for(new, engine.phonemizer)]:
            continue
        if added := faults_with(poem, {number: change.result}, engine) - allowed:
            if any(rule != "rhyme" for rule, _ in added):
                misses[rhyme.stress] += 1
        elif edits := excerpt.rewritten([change]):
            yield new, edits
