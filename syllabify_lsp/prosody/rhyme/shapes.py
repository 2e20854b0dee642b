"""Choose the rhymes of a stanza by their sound and by how stanzas are usually shaped.

A shape gives each line the distance back to the nearest line that it rhymes with, or 0: abab is
(0, 0, 2, 2). A beam search finds the likeliest, in time that is linear in the stanza's length.
"""

import math
from collections.abc import Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from syllabify_lsp.caches import Cache
from syllabify_lsp.prosody.rhyme.score import Weights

REACH = 6  # no rhyme is heard across more lines than this
LONG = 17  # stanzas of this length or more are all one to the weights
BEAM = 3
MARGIN = 5.0  # a shape that falls this far behind the best, in log odds, is dropped


class Position(NamedTuple):
    """Where a line stands in its stanza."""

    recent: str  # the distances of the last REACH lines, a digit each
    line: int
    left: int  # lines after this one
    echo: int  # the distance of the same line in the stanza before; -1 if that is of another length


Odds = Cache[Position, dict[int, float]]  # the log probability of each distance a line could take


def shape_of(scheme: Sequence[int], reach: int = REACH) -> tuple[int, ...]:
    """A rhyme that is more than `reach` lines back counts as none."""
    last_seen: dict[int, int] = {}
    shape = []
    for number, rhyme in enumerate(scheme):
        back = number - last_seen.get(rhyme, number)
        shape.append(back if back <= reach else 0)
        last_seen[rhyme] = number
    return tuple(shape)


def position_of(recent: str, index: int, length: int, model: Sequence[int]) -> Position:
    """The position of a line, after a stanza whose shape is `model`."""
    echo = model[index] if len(model) == length else -1
    if length >= LONG:
        return Position(recent, LONG, min(length - index - 1, 3), echo)
    return Position(recent, index, length - index - 1, echo)


def free_distances(recent: str) -> list[int]:
    """The distances open to the next line: 0, and those to lines that none has answered yet."""
    answered = {back + int(digit) for back, digit in enumerate(recent[::-1], 1) if digit != "0"}
    return [back for back in range(len(recent) + 1) if back not in answered]


def shape_features(position: Position) -> list[str]:
    """What the weights are given for. "^" is the start of the stanza."""
    recent, index, left, echo = position
    waiting = "".join([str(back) for back in free_distances(recent)[1:] if recent[-back] == "0"])
    history = f"^{recent}" if len(recent) < REACH else recent
    return [
        *(f"after{size} {history[-size:]}" for size in (1, 2, 4, REACH)),
        f"closing {min(left, 3)} {history[-3:]}",
        f"waiting {min(left, 2)} {waiting}",
        f"line {index} {left}",
        f"stanza {index} {left} {recent}",
        f"echo {echo}",
    ]


def distance_odds(weights: Weights) -> Odds:
    return Cache(partial(_distance_odds, weights), 1 << 12)


def _distance_odds(weights: Weights, position: Position) -> dict[int, float]:
    rows = filter(None, map(weights.shapes.get, shape_features(position)))
    logits = list(map(sum, zip([0.0] * (REACH + 1), *rows, strict=True)))
    free = free_distances(position.recent)
    total = math.log(sum([math.exp(logits[back]) for back in free]))
    return {back: logits[back] - total for back in free}


# A shape so far, from its last line backward, so that extending it copies nothing.
Path = tuple[int, "Path"] | None


def best_shape(scores: Sequence[dict[int, float]], model: Sequence[int], odds: Odds) -> list[int]:
    """The likeliest shape, given how well each line rhymes at each distance that is possible."""
    beam: list[tuple[float, str, Path]] = [(0.0, "", None)]  # log odds, recent distances, path
    for index, choices in enumerate(scores):
        grown: dict[str, tuple[float, str, Path]] = {}
        for total, recent, path in beam:
            prior = odds[position_of(recent, index, len(scores), model)]
            for back, score in choices.items():
                if back in prior:
                    key = f"{recent}{back}"[-REACH:]
                    new = total + prior[back] + score
                    if key not in grown or new > grown[key][0]:
                        grown[key] = new, key, (back, path)
        ranked = sorted(grown.values(), key=itemgetter(0), reverse=True)[:BEAM]
        floor = ranked[0][0] - MARGIN
        beam = [candidate for candidate in ranked if candidate[0] > floor]
    shape = []
    _, _, path = beam[0]
    while path:
        back, path = path
        shape.append(back)
    return shape[::-1]
