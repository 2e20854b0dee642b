"""The rhyme schemes that a definition's `rhyme` stands for."""

from collections.abc import Sequence
from itertools import combinations, product
from math import prod

from syllabify_lsp.core import SyllabifyError

LARGEST = 1_000  # of any number in a definition
_MOST_OPEN = 8  # lines of a scheme that may rhyme in any way


def schemes_of(rhymes: Sequence[object]) -> tuple[str, ...]:
    schemes = tuple(scheme for rhyme in rhymes[:LARGEST] for scheme in _schemes(rhyme))
    if len(set(map(len, schemes))) > 1:
        raise SyllabifyError("rhyme: the schemes in a list must be as long as each other")
    return schemes


def _schemes(rhyme: object) -> tuple[str, ...]:
    """Spaces part a scheme, and bars give a part's choices: "abab|abba cc"."""
    parts = [part.split("|") for part in rhyme.lower().split()] if isinstance(rhyme, str) else []
    parts = [[each for choice in part for each in _spelled_out(choice)] for part in parts]
    if not parts or not all(choice.isalpha() for part in parts for choice in part):
        raise SyllabifyError('rhyme: expected a letter for each line, like "abab cc"')
    if any(len(choice) != len(part[0]) for part in parts for choice in part):
        raise SyllabifyError('rhyme: the choices around a "|" must be as long as each other')
    if prod(map(len, parts)) > LARGEST or sum(len(part[0]) for part in parts) > LARGEST:
        raise SyllabifyError(f"rhyme: expected at most {LARGEST:,} lines and as many schemes")
    return tuple(map("".join, product(*parts)))


def _spelled_out(choice: str) -> list[str]:
    """For "??????", each way for six lines to rhyme in twos and threes."""
    if not (1 < len(choice) <= _MOST_OPEN and set(choice) == {"?"}):
        return [choice]
    schemes, letter = [choice], "A"  # in capitals, so that they rhyme with no other part
    while any("?" in scheme for scheme in schemes):
        schemes = [filled for scheme in schemes for filled in _with_rhyme(scheme, letter)]
        letter = chr(ord(letter) + 1)
    return schemes


def _with_rhyme(scheme: str, letter: str) -> list[str]:
    """Each way to give the first open line one partner or two."""
    open_lines = [at for at, mark in enumerate(scheme) if mark == "?"]
    if not open_lines:
        return [scheme]
    groups = [*combinations(open_lines[1:], 1), *combinations(open_lines[1:], 2)]
    return [
        "".join(letter if at in (open_lines[0], *group) else it for at, it in enumerate(scheme))
        for group in groups
    ]
