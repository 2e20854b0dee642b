"""Cuts the lexicon's spellings into syllables, as printed dictionaries do.

The word network splits from letters alone. Here the phonemes are known too, and so are the words
inside a word, so a perceptron learns from Moby's hyphenations too. The two then decide together.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from syllabify_lsp.models import pronouncer
from syllabify_lsp.models.letters import batches_by_length
from syllabify_lsp.models.splits import split_spellings
from trainer.lexicon import perceptron
from trainer.paths import list_rows
from trainer.words.align import align
from trainer.words.sources import count_vowels, main_stress

Pair = tuple[str, str]  # a word and its phonemes
Split = tuple[str, ...]
Splits = Mapping[str, Split]
Gap = dict[int, list[Hashable]]  # the features of each place to cut between two vowels

_EPOCHS, _RUNS = 4, 6
_NETWORK_WEIGHT = 2.0  # chosen on the development words
_AFTER_A_VOWEL = re.compile("(?<=[aeiouy])(r|y(?=[aeiou]))")
_ONSET_VOWEL = re.compile(r"\D+ \w+\d")
_ENDINGS = ("n't", "'s", "'ll", "'ve", "'d", "'re", "s'", "'", "s", "d", "ed")
_UNEVENLY_LISTED = ("ism", "ing", "es", "ply")  # Moby has "prism", "mis-sing" and "simp-ly"
_REACHES = (2, 4)  # letters past a cut, in which other words must agree to have a say in it


class Splitter:
    def __init__(self, pronounced: Mapping[str, Sequence[str]], zipf: Mapping[str, float]) -> None:
        self._pronounced = pronounced
        self._zipf = zipf
        self._sounds = _aligned(pronounced)
        self._weights: dict[Hashable, float] = {}
        self._hyphenated: Splits = {}
        self._places: Counter[Pair] = Counter()  # how often Moby has each context,
        self._cuts: Counter[Pair] = Counter()  # and how often it cuts there
        self._odds = _break_odds(list(pronounced))

    def learn(self, hyphenated: Splits) -> None:
        self._hyphenated = hyphenated
        for word, split in hyphenated.items():
            for cut in range(1, len(word)):
                self._places.update(_contexts(word, cut))
            for cut in _cuts_of(split):
                self._cuts.update(_contexts(word, cut))
        self._weights = perceptron.learn(list(self._examples(hyphenated)), _EPOCHS, _RUNS)

    def splits(
        self, pairs: Sequence[Pair], printed: Splits, corrected: Splits
    ) -> dict[Pair, Split]:
        """A piece for each vowel. The network splits what cannot be aligned, such as "blvd".

        A `corrected` split stands wherever it fits, and a `printed` one where it can be trusted.
        """
        found = {pair: split for pair in pairs if (split := self._split(*pair, printed, corrected))}
        rest = [pair for pair in pairs if pair not in found]
        return found | dict(zip(rest, split_spellings(rest), strict=True))

    def _split(self, word: str, phonemes: str, printed: Splits, corrected: Splits) -> Split:
        count = count_vowels(phonemes)
        if count == 1:
            return (word,)
        if len(corrected.get(word, ())) == count:
            return corrected[word]
        for ending in filter(word.endswith, _ENDINGS):
            stem = word.removesuffix(ending)
            for said in self._pronounced.get(stem, ()):
                is_stem = phonemes.startswith(said + " ")
                if is_stem and (split := self._split(stem, said, printed, corrected)):
                    if len(split) == count:
                        return (*split[:-1], split[-1] + ending)
                    if len(split) == count - 1 and "'" in ending[:2] and ending[0] != "s":
                        return (*split, ending)
        fits = len(printed.get(word, ())) == count and self._is_said_one_way(word, count)
        if fits and not word.endswith(_UNEVENLY_LISTED):
            return printed[word]
        cuts = [self._agreed(gap, self._odds[word]) for gap in self._gaps(word, phonemes)]
        if cuts and word.endswith("sm") and phonemes.endswith("Z AH0 M"):
            cuts[-1] = len(word) - 1  # as in "rhythm"
        return tuple(word[a:b] for a, b in pairwise([0, *cuts, len(word)])) if cuts else ()

    def _examples(self, hyphenated: Splits) -> Iterator[tuple[Gap, int]]:
        for word, split in hyphenated.items():
            for phonemes in self._pronounced.get(word, ()):
                if count_vowels(phonemes) == len(split):
                    cuts = zip(self._gaps(word, phonemes), _cuts_of(split), strict=False)
                    yield from ((gap, cut) for gap, cut in cuts if cut in gap)
                    break

    def _is_said_one_way(self, word: str, count: int) -> bool:
        """In so many syllables. Moby has one split for "record"."""
        said = [it for it in self._pronounced[word] if count_vowels(it) == count]
        return len(set(map(main_stress, said))) == 1

    def _share_cut(self, word: str, cut: int) -> list[Hashable]:
        """For each context, how many of Moby's other words have it, and what share cut there."""
        own_place = int(word in self._hyphenated)
        own_cut = int(cut in _cuts_of(self._hyphenated.get(word, ())))
        shares: list[Hashable] = []
        for context in _contexts(word, cut):
            others = self._places[context] - own_place
            share = (self._cuts[context] - own_cut) / others if others else 0
            shares.append((min(others, 3), round(3 * share)))
        return shares

    def _agreed(self, gap: Gap, odds: Sequence[float]) -> int:
        scores = {cut: perceptron.score(self._weights, features) for cut, features in gap.items()}
        return max(gap, key=lambda cut: scores[cut] + _NETWORK_WEIGHT * odds[cut])

    def _gaps(self, word: str, phonemes: str) -> list[Gap]:
        sounds = list(self._sounds.get((word, phonemes), []))
        # So that "history" can be cut before its r, and "beyond" before its y.
        for place in (found.start() for found in _AFTER_A_VOWEL.finditer(word)):
            if sounds and not sounds[place - 1]:
                sounds[place - 1 : place + 1] = sounds[place], ""
        for place in range(1, len(sounds)):  # the u of "individual" may have been given only its W
            if (word[place], sounds[place]) == ("u", "W") and _ONSET_VOWEL.match(sounds[place - 1]):
                sounds[place - 1], _, vowel = sounds[place - 1].rpartition(" ")
                sounds[place] = f"{vowel} W"
        vowels = [place for place, sound in enumerate(sounds) if count_vowels(sound)]
        if len(vowels) != count_vowels(phonemes):
            return []
        return [
            {cut: self._features(word, sounds, a, cut, b) for cut in range(a + 1, b + 1)}
            for a, b in pairwise(vowels)
        ]

    def _features(self, word: str, sounds: list[str], a: int, cut: int, b: int) -> list[Hashable]:
        """For a cut between the letters `a` and `b`, which sound vowels."""
        head, tail = word[:cut], word[cut:]
        coda, onset = " ".join(sounds[a + 1 : cut]).split(), " ".join(sounds[cut:b]).split()
        shape = len(coda), len(onset)
        stem = self._commonness(head, sounds[:cut])
        stem_with_e = self._commonness(head + "e", sounds[:cut])
        rest = self._commonness(tail, sounds[cut:])
        clues = [
            (head[-1], tail[0]),
            (head[-2:], tail[0]),
            (head[-1], tail[:2]),
            (head[-2:], tail[:2]),
            (head[-3:], tail[0]),
            (head[-1], tail[:3]),
            (head[-3:], tail[:3]),
            head[:6],
            tail[:6],
            (head[-1], sounds[cut - 1], tail[0], sounds[cut]),
            tuple(onset),
            (*coda, "", *onset),
            (sounds[a], shape),
            (sounds[a], sounds[b][-1], shape),
            (sounds[a], word[a:cut], len(onset)),
            (sounds[a][-1], word[cut : b + 1], sounds[b]),
            (stem, rest),
            (stem, tail[:4]),
            (stem_with_e, tail[:4]),
            (head[:5], rest > 0),
            (head[:4], rest > 0, sounds[a][-1], sounds[b][-1]),
            *self._share_cut(word, cut),
            (stem > 0, rest > 0, min(len(head), 4), min(len(tail), 4)),
        ]
        return list(enumerate(clues))

    def _commonness(self, piece: str, sounds: list[str]) -> int:
        """From 1 to 3 if the piece is a word with these consonants, and otherwise 0."""
        if len(piece) < 3 or piece not in self._pronounced:
            return 0
        if _consonants(" ".join(sounds)) != _consonants(self._pronounced[piece][0]):
            return 0
        return min(max(int(self._zipf.get(piece, 0)) - 1, 0), 3)


def corrected_splits() -> Splits:
    written = " ".join(list_rows("lexicon/splits.txt")).split()
    return {split.replace("-", ""): tuple(split.split("-")) for split in written}


def _cuts_of(split: Split) -> list[int]:
    return list(accumulate(map(len, split[:-1])))


def _contexts(word: str, cut: int) -> list[Pair]:
    """The word from its start to a little past the cut, and from a little before it to its end."""
    head, tail = word[:cut], word[cut:]
    starts = [("^" + head, tail[:reach].ljust(reach)) for reach in _REACHES]
    return starts + [(head[-reach:].rjust(reach), tail + "$") for reach in _REACHES]


def _break_odds(words: Sequence[str]) -> dict[str, list[float]]:
    """The network's log odds that a syllable starts at each letter."""
    weights = pronouncer.load_pronouncer(None).weights
    odds: dict[str, list[float]] = {}
    for places, letters in batches_by_length(words):
        scores = pronouncer.break_scores(weights, pronouncer.encode(weights, letters))
        rows = (scores[..., 1] - scores[..., 0]).tolist()
        odds.update(zip([words[place] for place in places], rows, strict=True))
    return odds


def _consonants(phonemes: str) -> list[str]:
    return [phoneme for phoneme in phonemes.split() if phoneme.isalpha()]


def _aligned(pronounced: Mapping[str, Sequence[str]]) -> dict[Pair, list[str]]:
    """The sound of each letter. `align` takes one pronunciation of a word at a time."""
    aligned: dict[Pair, list[str]] = {}
    sample = {word: said[0] for word, said in list(pronounced.items())[::20]}
    for rank in range(max(map(len, pronounced.values()))):
        spoken = sample | {word: said[rank] for word, said in pronounced.items() if said[rank:]}
        aligned |= {(word, spoken[word]): sounds for word, sounds in align(spoken).items()}
    return aligned
