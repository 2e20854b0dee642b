"""What the measures share: their options, tables, scores and folds."""

import random
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from trainer.corpora import letters

FOLDS = 10
HALVES = {"Development half": False, "Held-out half": True}  # and whether it is held out


class Options(NamedTuple):
    seed: int = 0
    show: int = 0  # how many cases to list
    docs: Sequence[Path] = ()  # folders of documentation


class Score(NamedTuple):
    error: float  # edits per hundred syllables
    lines: float  # lines per hundred that are wholly right

    def __str__(self) -> str:
        return f"{self.error:5.2f}% error, {self.lines:4.1f}% of lines"


def table_row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def table_head(*columns: str) -> str:
    return table_row(*columns) + "\n|" + "---|" * len(columns)


def share(some: int, whole: int) -> str:
    return f"{some / whole:.1%} of {whole:,}" if whole else "no cases"


def share_true(outcomes: Sequence[bool]) -> str:
    return share(sum(outcomes), len(outcomes))


def edit_distance(first: Sequence[str], second: Sequence[str]) -> int:
    row = list(range(len(second) + 1))
    for i, one in enumerate(first, 1):
        above, row = row, [i]
        for j, other in enumerate(second):
            row.append(min(above[j] + (one != other), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def score(answers: Sequence[tuple[str, Sequence[str]]]) -> Score:
    """Score (prediction, accepted readings) pairs, each by its nearest reading."""
    edits = [min(edit_distance(marks, r) for r in accepted) for marks, accepted in answers]
    syllables = sum(len(accepted[0]) for _, accepted in answers)
    return Score(100 * sum(edits) / syllables, 100 * edits.count(0) / len(edits))


def deal_folds(
    groups: Sequence[Hashable], texts: Sequence[str], seed: int
) -> Iterator[tuple[list[int], list[int]]]:
    """The training and test indices of each fold. A group is never parted.

    A line that repeats a test line is kept out of that fold's training.
    """
    shuffled = list(dict.fromkeys(groups))
    random.Random(seed).shuffle(shuffled)
    keys = [letters(text) for text in texts]
    for fold in range(FOLDS):
        held_out = set(shuffled[fold::FOLDS])
        test = [i for i, group in enumerate(groups) if group in held_out]
        tested = {keys[i] for i in test}
        yield [i for i, key in enumerate(keys) if key not in tested], test
