"""The rhyme schemes that a definition's `rhyme` stands for."""

from collections.abc import Callable, Sequence
from itertools import product
from math import prod

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.forms.form import FIRST_SPARE_LETTER, UNRHYMED

LARGEST = 1_000  # of any number in a definition
OPEN = "?"  # a line that may rhyme with any other
_REACH = 7  # lines between it and its partner
_NEAR = 2  # the same, for a loose rhyme with a line that has a partner already

RhymeTest = Callable[[int, int], bool]  # whether two lines rhyme


def schemes_of(rhymes: Sequence[object]) -> tuple[str, ...]:
    schemes = tuple(scheme for rhyme in rhymes[:LARGEST] for scheme in _schemes(rhyme))
    if len(set(map(len, schemes))) > 1:
        raise SyllabifyError("rhyme: the schemes in a list must be as long as each other")
    return schemes


def _schemes(rhyme: object) -> tuple[str, ...]:
    """Spaces part a scheme, and bars give a part's choices: "abab|abba cc"."""
    parts = [part.split("|") for part in rhyme.lower().split()] if isinstance(rhyme, str) else []
    if not parts or not all(it.replace(OPEN, UNRHYMED).isalpha() for part in parts for it in part):
        raise SyllabifyError('rhyme: expected a letter for each line, like "abab cc"')
    if any(len(choice) != len(part[0]) for part in parts for choice in part):
        raise SyllabifyError('rhyme: the choices around a "|" must be as long as each other')
    if prod(map(len, parts)) > LARGEST or sum(len(part[0]) for part in parts) > LARGEST:
        raise SyllabifyError(f"rhyme: expected at most {LARGEST:,} lines and as many schemes")
    return tuple(map("".join, product(*parts)))


def is_mostly_open(scheme: str) -> bool:
    return 2 * scheme.count(OPEN) > len(scheme)


def filled_in(scheme: str, written: int, is_true: RhymeTest, passes: RhymeTest) -> str:
    """The scheme with a letter for each open line, by the rhymes of the lines written so far.

    A line takes that of a true rhyme, or else of a looser one. Those left over are paired as they
    come, so that each pair is one broken rhyme, or is still to be written.
    """
    letters = [chr(FIRST_SPARE_LETTER + at) if it == OPEN else it for at, it in enumerate(scheme)]
    open_lines = [at for at, letter in enumerate(scheme) if letter == OPEN]

    def is_alone(line: int) -> bool:
        return letters.count(letters[line]) == 1

    def near(line: int) -> list[int]:
        """The written lines that it may rhyme with, the nearest first."""
        others = (line + side * distance for distance in range(1, _REACH + 1) for side in (-1, 1))
        return [other for other in others if 0 <= other < written and letters[other] != UNRHYMED]

    def may_pair(line: int, other: int) -> bool:
        return (is_alone(other) or abs(line - other) <= _NEAR) and passes(line, other)

    for rhymes in is_true, may_pair:
        for line in open_lines:
            if line < written and is_alone(line):
                partner = next((it for it in near(line) if rhymes(line, it)), line)
                letters[line] = letters[partner]
    left = list(filter(is_alone, open_lines))
    while left[1:]:
        first = left.pop(0)
        second = next((it for it in left if it >= written), left[0])
        left.remove(second)
        letters[second] = letters[first]
    for line in left:
        letters[line] = letters[next(iter(near(line)), line)]
    return "".join(letters)
