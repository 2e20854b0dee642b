"""Whether two lines rhyme, and the rhyme scheme of a poem."""

from bisect import insort
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from syllabify_lsp.core import OTHER_ACCENTS, Word
from syllabify_lsp.prosody.reader import lacks_sounds
from syllabify_lsp.prosody.rhyme.endings import Ending, Endings, last_words
from syllabify_lsp.prosody.rhyme.kinds import (
    RhymeKind,
    exact_kind,
    is_consonance,
    is_slant,
    is_true,
    loose_kind,
)
from syllabify_lsp.prosody.rhyme.score import Weights, load_weights, rhyme_score
from syllabify_lsp.prosody.rhyme.shapes import REACH, Odds, best_shape, distance_odds
from syllabify_lsp.prosody.strictness import Strictness
from syllabify_lsp.speech.phonemizer import Phonemizer

if TYPE_CHECKING:
    from syllabify_lsp.speech.accent import AccentConverter

FAINTEST = -1.0  # whatever the stanza's shape suggests, a lower score than this is no rhyme
CLEAR = 2.5  # a rhyme that needs no help from the shape
ORPHAN_REACH = 4  # how far two lines that rhyme with nothing else are heard across a stanza break
LEAST_BATCH = 4  # endings; fewer are guessed as they are needed, which may be never
FULLY_RHYMED = 0.9  # where this share of a stanza's lines rhyme outright, assonance is mere chance


class Rhymer:
    def __init__(self, phonemizer: Phonemizer, load: Callable[[], Weights] = load_weights) -> None:
        """`load` is not called for a poem whose rhymes are all exact."""
        self.endings = Endings(phonemizer.lexicon)
        self._phonemizer = phonemizer
        self._load = load
        self._accent = phonemizer.lexicon.accent

    @cached_property
    def _other_accents(self) -> list["AccentConverter"]:
        from syllabify_lsp.speech.accent import AccentConverter

        return list(map(AccentConverter, OTHER_ACCENTS)) if self._accent == "any" else []

    @cached_property
    def _weights(self) -> Weights:
        return self._load()

    @cached_property
    def _odds(self) -> Odds:
        return distance_odds(self._weights)

    def kind(self, a: tuple[Word, ...], b: tuple[Word, ...]) -> RhymeKind | None:
        a, b = self._sounded(a), self._sounded(b)
        first, second = self.endings.of(a), self.endings.of(b)
        exact = exact_kind(first, second) or self._exact_elsewhere(a, b)
        return exact or loose_kind(first, second, self._weights)

    def sound_ahead(self, lines: Sequence[tuple[Word, ...]]) -> None:
        """Guess in one batch the sounds of those endings that `passes` is likely to need."""
        doubtful = []
        for row, line in enumerate(lines):
            if line and lacks_sounds(ending := last_words(line)):
                nearby = [*lines[max(row - 2, 0) : row], *lines[row + 1 : row + 3]]
                if not any(self.is_true(line, other) for other in nearby):
                    doubtful.append(ending)
        if len(doubtful) >= LEAST_BATCH:
            self._read_again(doubtful)

    def _read_again(self, endings: Sequence[tuple[Word, ...]]) -> list[tuple[Word, ...]]:
        return self._phonemizer.read([" ".join([word.text for word in it]) for it in endings])

    def _sounded(self, line: tuple[Word, ...]) -> tuple[Word, ...]:
        """The end of a line that was read roughly, with the sounds of its guessed words."""
        if line and lacks_sounds(ending := last_words(line)):
            return self._read_again([ending])[0]
        return line

    def _exact_elsewhere(self, a: tuple[Word, ...], b: tuple[Word, ...]) -> RhymeKind | None:
        """In another accent, where any will do: "calf" and "scarf"."""
        if self.endings.of(a).echoes.isdisjoint(self.endings.of(b).echoes):
            return None
        for accent in self._other_accents:
            first, second = (tuple(map(accent.convert_word, last_words(it))) for it in (a, b))
            if kind := exact_kind(self.endings.of(first), self.endings.of(second)):
                return kind
        return None

    def is_true(self, a: tuple[Word, ...], b: tuple[Word, ...]) -> bool:
        """With no sounds guessed, and in no other accent."""
        rime = self.endings.usual_rime
        if a and b and rime[a[-1].readings] == rime[b[-1].readings] != "":
            return True
        return is_true(self.endings.of(a), self.endings.of(b))

    def passes(
        self, a: tuple[Word, ...], b: tuple[Word, ...], strictness: Strictness = "normal"
    ) -> bool:
        """Whether the lines will do where a form asks for a rhyme. The slowest test is last."""
        if self.is_true(a, b):
            return True
        a, b = self._sounded(a), self._sounded(b)
        first, second = self.endings.of(a), self.endings.of(b)
        return bool(
            is_true(first, second)
            or (strictness == "loose" and is_slant(first, second))
            or (strictness != "strict" and loose_kind(first, second, self._weights))
            or self._exact_elsewhere(a, b)
        )

    def misses_stress(self, a: tuple[Word, ...], b: tuple[Word, ...]) -> bool:
        """Whether `a` ends in a word such as "laughing", whose stress has no echo in `b`."""
        falls = all(it.stress.endswith(("10", "12")) for it in a[-1].readings)
        if not falls or lacks_sounds(b[-1:]):
            return False
        stressed = {sound.vowel for sound in self.endings.of(a).sounds if sound.fall}
        echoed = {sound.vowel for sound in self.endings.of(b).sounds}
        return bool(stressed) and stressed.isdisjoint(echoed)

    def is_consonance(self, a: tuple[Word, ...], b: tuple[Word, ...]) -> bool:
        return is_consonance(self.endings.of(self._sounded(a)), self.endings.of(self._sounded(b)))

    def labels(
        self, stanzas: Sequence[Sequence[tuple[Word, ...]]], *, by_ear: bool = False
    ) -> list[int]:
        """A number for each line, shared by those that rhyme, in one stanza or across several."""
        weights = self._weights
        labels: list[int] = []
        endings: list[Ending] = []
        rhymed: set[int] = set()  # labels that more than one line has
        by_rime: dict[str, int] = {}  # those labels, so that a sound that returns keeps its letter
        shape: list[int] = []
        count = 0
        for lines in filter(None, stanzas):
            stanza = [self.endings.of(line) for line in lines]
            choices = _choices(stanza, weights)
            shape = best_shape(choices, shape, self._odds)
            groups = _with_repeated_words(_groups(shape), stanza)
            if by_ear and sum(len(it) for it in groups if len(it) > 1) < FULLY_RHYMED * len(lines):
                from syllabify_lsp.prosody.rhyme.ear import groups_by_ear

                groups = groups_by_ear(lines, choices)
            start = len(labels)
            endings += stanza
            labels += [0] * len(stanza)
            used: set[int] = set()
            for group in groups:
                first = start + group[0]
                rimes = [stanza[n].sounds[0].rime for n in group if stanza[n].sounds]
                earlier = [by_rime[rime] for rime in rimes if len(group) > 1 and rime in by_rime]
                earlier += [
                    labels[n]
                    for n in reversed(range(max(first - REACH, 0), start))
                    if (len(group) > 1 or labels[n] in rhymed or first - n <= ORPHAN_REACH)
                    and rhyme_score(endings[n], endings[first], weights) > CLEAR
                ]
                label = next((label for label in earlier if label not in used), count)
                if label < count or len(group) > 1:
                    rhymed.add(label)
                    by_rime.update(dict.fromkeys(rimes, label))
                count = max(count, label + 1)
                used.add(label)
                for n in group:
                    labels[start + n] = label
        return labels


def _with_repeated_words(groups: Sequence[list[int]], stanza: Sequence[Ending]) -> list[list[int]]:
    """A word is a poor rhyme for itself, but it has whatever rhyme it has in another line."""
    rhymed = {stanza[n].word: group for group in groups if len(group) > 1 for n in group}
    lone = [group for group in groups if len(group) == 1 and stanza[group[0]].word in rhymed]
    for (number,) in lone:
        insort(rhymed[stanza[number].word], number)
    return sorted(group for group in groups if group not in lone)


def letters_of(number: int) -> str:
    """A label as it is shown: a, b, … z, aa."""
    before, letter = divmod(number, 26)
    return (letters_of(before - 1) if before else "") + chr(ord("a") + letter)


def _choices(stanza: Sequence[Ending], weights: Weights) -> list[dict[int, float]]:
    """For each line, its score at each distance back that could be a rhyme."""
    choices = []
    for index, ending in enumerate(stanza):
        scores = {0: 0.0}
        for back in range(1, min(index, REACH) + 1):
            score = rhyme_score(stanza[index - back], ending, weights)
            if score > FAINTEST:
                scores[back] = score
        choices.append(scores)
    return choices


def _groups(shape: Sequence[int]) -> list[list[int]]:
    """The lines of each rhyme, in the order of their first lines."""
    group_of: list[list[int]] = []
    for index, back in enumerate(shape):
        group_of.append(group_of[index - back] if back else [])
        group_of[index].append(index)
    return [group for group, back in zip(group_of, shape, strict=True) if not back]
