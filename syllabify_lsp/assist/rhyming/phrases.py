"""Rhymes that take two words: "hit me" and "bit me", or "poet" and "know it"."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from syllabify_lsp.assist.rhyming.finder import Rhyme, find_rhymes, forms_of
from syllabify_lsp.assist.rhyming.near import distance_between
from syllabify_lsp.core import Reading, Word, in_full
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.language.model import Gap
from syllabify_lsp.prosody.rhyme.endings import unstressed
from syllabify_lsp.prosody.rhyme.kinds import RhymeKind
from syllabify_lsp.prosody.rhyme.sounds import Sound, sounds_of
from syllabify_lsp.speech.folding import plain_spelling
from syllabify_lsp.speech.word_classes import (
    ARTICLES,
    CLOSED_TAGS,
    FUNCTION_WORDS,
    LEANING,
    OBJECTS,
    is_function_word,
    word_set,
)

_CLOSE = 0.8  # the greatest distance of a phrase that is listed
_MOST = 60
_MOST_PER_WORD = 400  # of the rhymes for one word of a phrase
_MOST_PRECEDED = 25  # rhymes that are given a word before them
_DISTANCE_WEIGHT = 4  # against a log probability
_NEAR = 1.0  # taken from that too
_VERBS = ("verb", "verbs", "past", "participle", "ing")
# For small words that can end a line, the parts of speech that may stand before them.
_HEADS = (
    (OBJECTS | word_set("all this"), (*_VERBS, "preposition", "have")),
    (word_set("he she we ye it you there"), ("be", "have", "modal")),
    (word_set("for in of off on out to up"), (*_VERBS, "adjective")),
    (word_set("am are is was"), ("subject",)),
    (word_set("be do not"), ("modal", "to")),
    (word_set("man men one"), ("adjective", "determiner")),
    (word_set("much so then there too"), (*_VERBS, "adverb")),
)
_LEAST_SHARE = 0.05  # of a word's uses, for it to count as a part of speech


def rhymes_with_phrases(
    words: Sequence[Word], of_last: list[Rhyme], engine: Engine, *, near: bool, asked: bool
) -> list[Rhyme]:
    """The whole phrase's rhymes go first, if it ends in an unstressed word or they are `asked`."""
    words = [word._replace(text=plain_spelling(word.text)) for word in words]
    if not _ends_unstressed(words):
        return [*_phrases(words, engine), *of_last] if asked else of_last
    # One word may rhyme with the two: "upon it", "sonnet".
    whole = find_rhymes(engine.rhyme_index, _joined(words[-2], words[-1]), near=near)
    true = [rhyme for rhyme in whole if rhyme.kind != "near"]
    return [*true, *_phrases(words, engine), *of_last, *whole]


def _phrases(words: Sequence[Word], engine: Engine) -> list[Rhyme]:
    """Two words that rhyme with the end of these, the most natural first."""
    last = words[-1]
    if _ends_unstressed(words):
        found = list(_with_unstressed_ends(_joined(words[-2], last), [last], engine))
    elif len(words) > 1 and not is_function_word(words[-2].text):
        found = list(_double_rhymes(words[-2], last, engine))
    elif last.readings[0].stress.endswith("0"):
        tails = [it for (it,) in engine.phonemizer.read(sorted(LEANING))]
        found = list(_with_unstressed_ends(last, tails, engine))
    else:
        found = list(_with_words_before(last, engine))
    itself = " ".join(word.text for word in words[-2:])
    return _most_natural([it for it in found if it.word.lower() != itself], engine)


def _ends_unstressed(words: Sequence[Word]) -> bool:
    if len(words) < 2 or words[-2].text in ARTICLES:
        return False
    return words[-1].text in LEANING


def _joined(head: Word, tail: Word) -> Word:
    """The two as one word, with no stress on the second."""
    weak = unstressed(tail.readings[0].phonemes)
    stressed = [it for it in in_full(head.readings) if "1" in it.stress] or head.readings
    readings = (
        it._replace(stress=f"{it.stress}0", phonemes=f"{it.phonemes} {weak}") for it in stressed
    )
    return head._replace(text=f"{head.text} {tail.text}", readings=tuple(readings))


def _with_unstressed_ends(word: Word, tails: Sequence[Word], engine: Engine) -> Iterator[Rhyme]:
    """A rhyme for all but the word's last syllable, and then a small word that sounds like that."""
    usual, itself = word.readings[0], forms_of(word._replace(text=word.text.partition(" ")[0]))
    for wanted, tail in product(sounds_of(usual.phonemes)[:1], tails):
        weak = unstressed(tail.readings[0].phonemes)
        (ending,) = sounds_of(weak)
        if (ending.last, ending.coda) != (wanted.last, wanted.coda):
            continue
        kept = re.split(r" (?=[A-Z]+\d[^\d]*$)", usual.phonemes)[0].split()
        start = " ".join(kept[: len(kept) - len(ending.onset.split())])
        stem = Word("", 0, 0, (Reading((), usual.stress[:-1], start, usual.source),))
        heads = find_rhymes(engine.rhyme_index, stem, near=True)
        heads = [it for it in heads if _may_end_line(it, tail.text, engine)]
        heads = sorted(heads, key=lambda it: (it.kind == "near", it.rarity))[:_MOST_PER_WORD]
        spoken = engine.phonemizer.read([it.word for it in heads])
        for head, said in zip(heads, spoken, strict=True):
            if head.word.lower() not in itself:
                yield from _if_close(head, _joined(said[-1], tail), wanted)


def _may_end_line(head: Rhyme, tail: str, engine: Engine) -> bool:
    """Whether the two are good grammar, and have their stress on the head's last syllable."""
    if "2" in head.stress.rstrip("0")[-1:]:
        return False
    tags = {tag for tails, tags in _HEADS if tail in tails for tag in tags}
    if closed := {tag for tag, words in CLOSED_TAGS.items() if head.word.lower() in words}:
        return not tags.isdisjoint(closed)
    usages = engine.thesaurus.usages(head.word)
    return sum(it.share for it in usages if it.tag in tags) > _LEAST_SHARE


def _if_close(head: Rhyme, phrase: Word, wanted: Sound) -> Iterator[Rhyme]:
    sounds = [sound for it in phrase.readings for sound in sounds_of(it.phonemes)[:1]]
    sound = min(sounds, key=lambda it: distance_between(it, wanted))
    distance = distance_between(sound, wanted)
    kind: RhymeKind = "identical" if sound.onset == wanted.onset else "perfect"
    if distance <= _CLOSE:
        stress = f"{head.stress}0"
        kind = kind if sound.rime == wanted.rime else "near"
        yield Rhyme(phrase.text, len(stress), stress, kind, head.rarity, distance)


def _double_rhymes(first: Word, last: Word, engine: Engine) -> Iterator[Rhyme]:
    """Each word has its own rhyme: "cold night", "old light"."""
    heads, tails = (
        [it for it in find_rhymes(engine.rhyme_index, word) if it.kind == "perfect"]
        for word in (first, last)
    )
    tails = [it for it in tails if it.syllables == len(last.readings[0].stress)]
    for head, tail in product(heads[:_MOST], tails[:_MOST]):
        if tail.word not in FUNCTION_WORDS:
            yield _preceded(tail, head.word, head.stress)


def _with_words_before(word: Word, engine: Engine) -> Iterator[Rhyme]:
    """Rhymes, each after the words that usually come before it: "too soon"."""
    for rhyme in find_rhymes(engine.rhyme_index, word)[:_MOST_PRECEDED]:
        likely = engine.language_model.likeliest(Gap("", rhyme.word), 10)
        leads = [it for it in likely if _can_lead(it, engine)][:3]
        for said in engine.phonemizer.read(leads):
            yield _preceded(rhyme, said[0].text, said[0].readings[0].stress)


def _can_lead(word: str, engine: Engine) -> bool:
    if word in FUNCTION_WORDS:
        return word not in ARTICLES | CLOSED_TAGS["conjunction"]
    return any(it.tag == "adjective" and it.share > 0.5 for it in engine.thesaurus.usages(word))


def _preceded(rhyme: Rhyme, word: str, stress: str) -> Rhyme:
    stress += rhyme.stress
    return rhyme._replace(word=f"{word} {rhyme.word}", syllables=len(stress), stress=stress)


def _most_natural(phrases: Sequence[Rhyme], engine: Engine) -> list[Rhyme]:
    """Less those whose words don't go together."""
    pairs = [(it.word.partition(" ")[0], it.word.rpartition(" ")[2]) for it in phrases]
    likelihoods, affinities = engine.language_model.pairing(pairs)
    scores = {
        phrase: 0.5 * (likelihood + max(affinity, 0)) - _doubt(phrase)
        for phrase, likelihood, affinity in zip(phrases, likelihoods, affinities, strict=True)
        # "Bit me" is good English, though too rare to have been counted.
        if affinity > 0 or (phrase.kind != "near" and phrase.word.split()[-1] in OBJECTS)
    }
    return sorted(scores, key=lambda it: -scores[it])[:_MOST]


def _doubt(phrase: Rhyme) -> float:
    return _DISTANCE_WEIGHT * phrase.distance + _NEAR * (phrase.kind != "perfect")
