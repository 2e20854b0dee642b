"""How much likelier two endings are to be a poet's rhyme than to meet by chance."""

import marshal
import os
from itertools import repeat
from typing import NamedTuple

from syllabify_lsp.container import Container, Layout
from syllabify_lsp.core import RESOURCES
from syllabify_lsp.prosody.rhyme.endings import Ending
from syllabify_lsp.prosody.rhyme.sounds import Sound, likeness

WEIGHTS = os.path.join(RESOURCES, "rhyme.bin")
LAYOUT = Layout("rhyme model", ("weights",))
NO_RHYME = -20.0
# The least score of "dawn" and "morn", or "home" and "alone", which are rare in older verse.
BLURRED = 1.0

_DIGITS = "012"  # quicker than formatting a number


class Weights(NamedTuple):
    pairs: dict[str, float]  # a feature of two endings: its part of their score
    shapes: dict[str, list[float]]  # a feature of a stanza so far: a logit for each distance back


def load_weights() -> Weights:
    return Weights(*marshal.loads(Container(WEIGHTS, LAYOUT)["weights"]))


def pack_weights(weights: Weights) -> bytes:
    """JSON would take a tenth of a short run to read. Every Python 3 reads this version."""
    return LAYOUT.pack({"weights": marshal.dumps(tuple(weights), 2)})


def pair_features(a: Ending, x: Sound, b: Ending, y: Sound) -> list[str]:
    """What the weights are given for, when endings a and b are said as x and y."""
    if (x.fall, x.last, x.coda, a.spelled) > (y.fall, y.last, y.coda, b.spelled):
        a, x, b, y = b, y, a, x
    falls = _DIGITS[min(x.fall, 2)] + _DIGITS[min(y.fall, 2)]
    codas = likeness(x.coda, y.coda)
    same_vowel, same_last = _DIGITS[x.vowel == y.vowel], _DIGITS[x.last == y.last]
    seen, alike = _DIGITS[a.spelled == b.spelled], _DIGITS[codas in ("same", "voicing")]
    heard = f"{codas} {same_last}"
    features = [
        f"end {heard}",
        f"fall {falls} {heard}",
        f"seen {seen} {falls} {alike}",
        f"guess {_DIGITS[a.guessed + b.guessed]} {seen} {heard}",
        f"vowels {falls} {x.last} {y.last} {alike}",
        f"rimes {falls.replace('2', '1')} {x.last} {x.coda}/{y.last} {y.coda}",
    ]
    if a.spelled != b.spelled:
        features.append(f"spelled {a.spelled} {b.spelled}")
    if x.last != y.last:
        features.append(f"letters {_DIGITS[a.spelled[:1] == b.spelled[:1]]} {falls} {alike}")
    if codas != "same":
        features.append(f"codas {min(x.coda, y.coda)}/{max(x.coda, y.coda)}")
    if x.fall:
        middles = likeness(x.middle, y.middle)
        features += [
            f"stress {falls} {same_vowel} {middles}",
            f"feminine {same_vowel} {middles} {alike} {same_last}",
        ]
        if middles == "same":
            features.append(f"stressed {min(x.vowel, y.vowel)} {max(x.vowel, y.vowel)}")
    if a.word == b.word:
        features.append("word")
    if x in a.forced or y in b.forced:
        features.append("strained")
    return features


def sound_pairs(a: Ending, b: Ending) -> list[tuple[Sound, Sound]]:
    """The ways to say two endings that have enough in common to be worth scoring."""
    seen = a.spelled == b.spelled
    return [
        (x, y)
        for x in a.sounds + a.forced
        for y in b.sounds + b.forced
        if seen
        or x.vowel == y.vowel
        or x.last == y.last
        or likeness(x.coda, y.coda) in ("same", "voicing", "r")
    ]


def rhyme_score(a: Ending, b: Ending, weights: Weights) -> float:
    """The log likelihood ratio: about 4 for a perfect rhyme, and 0 where it is a toss-up."""
    if a.echoes.isdisjoint(b.echoes):
        return NO_RHYME
    best = NO_RHYME if a.blurred.isdisjoint(b.blurred) else BLURRED
    for x, y in sound_pairs(a, b):
        best = max(best, sum(map(weights.pairs.get, pair_features(a, x, b, y), repeat(0.0))))
    return best
