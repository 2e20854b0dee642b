"""Whether a poem has a metre at all. Any words can be forced into one, so this weighs the force."""

import re
from collections.abc import Sequence

import numpy as np

from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.prosody.metre import FOOT
from syllabify_lsp.prosody.scansion.beats import Beats

_WORST = -3.0  # nats; one more sign stops here, so that a few broken lines may be forgiven
_LONGEST_HAIKU = 19
_RHYME = 1.5  # added to the log odds for each rhyme, since loose verse that rhymes is meant to scan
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


def is_metrical(weights: Weights, lines: Sequence[Beats], signs: Array) -> bool:
    """Logistic regression on the sum of the lines' signs."""
    if len(lines) == 3:
        first, second, third = (sum(len(r.stress) for r in line.readings) for line in lines)
        if max(first, third) < second and first + second + third <= _LONGEST_HAIKU:
            return False  # a haiku is counted, and any beat that it keeps is an accident
    odds = float(signs.sum(0) @ weights["signs"] + weights["bias"])
    return odds > 0 or odds + _RHYME * _rhymed_lines(lines) > 0


def _rhymed_lines(lines: Sequence[Beats]) -> int:
    """How many plainly rhyme with one of the few before them."""
    ends = [_LAST_STRESS.split(line.readings[-1].phonemes, maxsplit=1) for line in lines]
    return sum(
        any(end != other and end[1:] == other[1:] for other in ends[max(0, row - 4) : row])
        for row, end in enumerate(ends)
    )
