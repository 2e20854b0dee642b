"""Rhymes that take two words: "hit me" and "bit me", or "poet" and "know it"."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from syllabify_lsp.assist.rhyming.finder import Rhyme, find_rhymes
from syllabify_lsp.assist.rhyming.near import distance_between
from syllabify_lsp.core import Reading, Word
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.language.model import Gap
from syllabify_lsp.prosody.rhyme.endings import unstressed
from syllabify_lsp.prosody.rhyme.kinds import RhymeKind
from syllabify_lsp.prosody.rhyme.sounds import Sound, sounds_of
from syllabify_lsp.speech.word_classes import (
    ARTICLES,
    CLOSED_TAGS,
    FUNCTION_WORDS,
    LEANING,
    is_function_word,
)

_CLOSE = 0.8  # the greatest distance of a phrase that is listed
_MOST = 60
_MOST_PER_WORD = 400  # of the rhymes for one word of a phrase
_MOST_PRECEDED = 25  # rhymes that are given a word before them
_DISTANCE_WEIGHT = 4  # against a log probability
_OBJECTS = ("her", "him", "it", "me", "thee", "them", "us", "you")


def rhymes_with_phrases(
    words: Sequence[Word], of_last: list[Rhyme], engine: Engine, *, near: bool, asked: bool
) -> list[Rhyme]:
    """The whole phrase's rhymes go first, if it ends in an unstressed word or they are `asked`."""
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
    itself = " ".join(word.text.lower() for word in words[-2:])
    return _most_natural([it for it in found if it.word.lower() != itself], engine)


def _ends_unstressed(words: Sequence[Word]) -> bool:
    if len(words) < 2 or words[-2].text.lower() in ARTICLES:
        return False
    return words[-1].text.lower() in LEANING


def _joined(head: Word, tail: Word) -> Word:
    """The two as one word, with no stress on the second."""
    weak = unstressed(tail.readings[0].phonemes)
    stressed = [it for it in head.readings if "1" in it.stress] or head.readings
    readings = (
        it._replace(stress=f"{it.stress}0", phonemes=f"{it.phonemes} {weak}") for it in stressed
    )
    return head._replace(text=f"{head.text} {tail.text}", readings=tuple(readings))


def _with_unstressed_ends(word: Word, tails: Sequence[Word], engine: Engine) -> Iterator[Rhyme]:
    """A rhyme for all but the word's last syllable, and then a small word that sounds like that."""
    usual = word.readings[0]
    for wanted, tail in product(sounds_of(usual.phonemes)[:1], tails):
        weak = unstressed(tail.readings[0].phonemes)
        (ending,) = sounds_of(weak)
        if (ending.last, ending.coda) != (wanted.last, wanted.coda):
            continue
        kept = re.split(r" (?=[A-Z]+\d[^\d]*$)", usual.phonemes)[0].split()
        start = " ".join(kept[: len(kept) - len(ending.onset.split())])
        stem = Word("", 0, 0, (Reading((), usual.stress[:-1], start, usual.source),))
        heads = find_rhymes(engine.rhyme_index, stem, near=True)
        heads = sorted(heads, key=lambda it: (it.kind == "near", it.rarity))[:_MOST_PER_WORD]
        spoken = engine.phonemizer.read([it.word for it in heads])
        for head, said in zip(heads, spoken, strict=True):
            if head.word.lower() != word.text.lower().partition(" ")[0]:
                yield from _if_close(head, _joined(said[-1], tail), wanted)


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
        phrase: 0.5 * (likelihood + max(affinity, 0)) - _DISTANCE_WEIGHT * phrase.distance
        for phrase, likelihood, affinity in zip(phrases, likelihoods, affinities, strict=True)
        if affinity > 0 or (phrase.kind != "near" and _is_verb_and_object(phrase.word, engine))
    }
    return sorted(scores, key=lambda it: -scores[it])[:_MOST]


def _is_verb_and_object(phrase: str, engine: Engine) -> bool:
    """Such as "bit me", which is good English though too rare to have been counted."""
    first, _, second = phrase.partition(" ")
    verbs = (it for it in engine.thesaurus.usages(first) if it.tag in ("verb", "past"))
    return second in _OBJECTS and any(it.share > 0.02 for it in verbs)
