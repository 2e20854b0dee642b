"""Whether a poem has a metre at all. Any words can be forced into one, so this weighs the force."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from syllabify_lsp.core import Word
from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.prosody.metre import FOOT
from syllabify_lsp.prosody.odds import ends_on_beat
from syllabify_lsp.prosody.scansion.beats import Beats
from syllabify_lsp.prosody.scansion.features import SpokenLine, size_of
from syllabify_lsp.speech.word_classes import is_function_word

_WORST = -3.0  # nats; one more sign stops here, so that a few broken lines may be forgiven
_LONGEST_HAIKU = 19
_RHYME = 1.5  # added to the log odds for each rhyme, since loose verse that rhymes is meant to scan
_REACH = 4  # lines
_ECHOES = 0.2  # for each line
_LAST_STRESS = re.compile(r"(..)[12](?=[^12]*$)")


def signs_of(lines: Sequence[Beats]) -> Array:
    """(lines, signs): what each line shows of its poem's regularity."""
    rows = [
        (line.evidence, line.base_evidence, len(line.beats), len(FOOT[line.metre]) - 2)
        for line in lines
    ]
    own, base, size, triple = np.array(rows, np.float32).T
    return np.column_stack(
        [own, own.clip(_WORST), base, base.clip(_WORST), size, triple * size, triple, size > 0]
    )


def is_metrical(weights: Weights, poem: Sequence[SpokenLine], signs: Array) -> bool:
    """Logistic regression on the sum of the lines' signs."""
    odds = float(signs.sum(0) @ weights["signs"] + weights["bias"])
    return odds > 0 or odds + _RHYME * _rhymed_lines(poem) > 0


def has_echoes(poem: Sequence[SpokenLine]) -> bool:
    """Whether it rhymes as ballads and nursery rhymes do, at the ends of lines or inside them."""
    inside = 0
    for _, words in poem:
        heard = [*[it for it in words[1:-1] if not is_function_word(it.text)], words[-1]]
        inside += any(later == len(heard) - 1 for _, later in _rhymes(heard, len(heard)))
    refrains = len(poem) - len({tuple(it.text.lower() for it in words) for _, words in poem})
    echoes = _rhymed_lines(poem) + inside / 2 + min(refrains, len(poem) / 5)
    return len(poem) > 1 and echoes >= _ECHOES * len(poem)


def stressed_rhymes(poem: Sequence[SpokenLine]) -> list[bool]:
    """Whether each line ends in a word of one syllable that rhymes with one nearby."""
    lasts = [words[-1] for _, words in poem]
    pairs = [pair for pair in _rhymes(lasts) if any(ends_on_beat(lasts[row].text) for row in pair)]
    rhymed = set(chain(*pairs))
    return [row in rhymed and len(last.readings[0].stress) == 1 for row, last in enumerate(lasts)]


def is_haiku(poem: Sequence[SpokenLine]) -> bool:
    """A haiku is counted, and any beat that it keeps is an accident."""
    if len(poem) != 3:
        return False
    first, second, third = map(size_of, poem)
    return max(first, third) < second and first + second + third <= _LONGEST_HAIKU


def _rhymed_lines(poem: Sequence[SpokenLine]) -> int:
    """How many plainly rhyme with one of the few before them."""
    return len({later for _, later in _rhymes([words[-1] for _, words in poem])})


def _rhymes(words: Sequence[Word], reach: int = _REACH) -> Iterator[tuple[int, int]]:
    """The pairs that rhyme by their usual sounds, in which M will do for N."""
    sounds = [word.readings[0].phonemes.replace("M", "N") for word in words]
    rimes = [(it[-1:], *_LAST_STRESS.split(it, maxsplit=1)[1:]) for it in sounds]
    for later, rime in enumerate(rimes):
        for earlier in range(max(0, later - reach), later):
            if rimes[earlier] == rime and sounds[earlier] != sounds[later]:
                yield earlier, later
