"""How much likelier two endings are to be a poet's rhyme than to meet by chance."""

import os
import zlib
from typing import NamedTuple

from syllabify_lsp.container import Container, Layout
from syllabify_lsp.core import RESOURCES
from syllabify_lsp.prosody.rhyme.endings import Ending
from syllabify_lsp.prosody.rhyme.sounds import Sound, likeness

WEIGHTS = os.path.join(RESOURCES, "rhyme.bin")
LAYOUT = Layout("rhyme model", ("zipped_json",))
NO_RHYME = -20.0
# The least score of "dawn" and "morn", or "home" and "alone", which are rare in older verse.
BLURRED = 1.0


class Weights(NamedTuple):
    pairs: dict[str, float]  # a feature of two endings: its part of their score
    shapes: dict[str, list[float]]  # a feature of a stanza so far: a logit for each distance back


def load_weights() -> Weights:
    import json

    return Weights(**json.loads(zlib.decompress(Container(WEIGHTS, LAYOUT)["zipped_json"])))


def pair_features(a: Ending, x: Sound, b: Ending, y: Sound) -> list[str]:
    """What the weights are given for, when endings a and b are said as x and y."""
    if (x.fall, x.last, x.coda, a.spelled) > (y.fall, y.last, y.coda, b.spelled):
        a, x, b, y = b, y, a, x
    falls = f"{min(x.fall, 2)}{min(y.fall, 2)}"
    codas = likeness(x.coda, y.coda)
    heard = f"{codas} {x.last == y.last:d}"
    seen = a.spelled == b.spelled
    alike = codas in ("same", "voicing")
    features = [
        f"end {heard}",
        f"fall {falls} {heard}",
        f"seen {seen:d} {falls} {alike:d}",
        f"guess {a.guessed + b.guessed} {seen:d} {heard}",
        f"vowels {falls} {x.last} {y.last} {alike:d}",
        f"rimes {x.fall > 0:d}{y.fall > 0:d} {x.last} {x.coda}/{y.last} {y.coda}",
    ]
    if not seen:
        features.append(f"spelled {a.spelled} {b.spelled}")
    if x.last != y.last:
        features.append(f"letters {a.spelled[:1] == b.spelled[:1]:d} {falls} {alike:d}")
    if codas != "same":
        features.append(f"codas {min(x.coda, y.coda)}/{max(x.coda, y.coda)}")
    if x.fall:
        middles = likeness(x.middle, y.middle)
        features += [
            f"stress {falls} {x.vowel == y.vowel:d} {middles}",
            f"feminine {x.vowel == y.vowel:d} {middles} {alike:d} {x.last == y.last:d}",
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
    weight = weights.pairs.get
    for x, y in sound_pairs(a, b):
        best = max(best, sum([weight(feature, 0.0) for feature in pair_features(a, x, b, y)]))
    return best
