"""The language that forms are written in."""

from collections.abc import Callable, Mapping
from itertools import combinations, product
from math import prod
from typing import Any, TypeVar

from syllabify_lsp.core import SyllabifyError, did_you_mean
from syllabify_lsp.forms.form import STRICTNESSES, Form, Strictness
from syllabify_lsp.prosody.metre import METRES, Length, Metre, metrical_length

KEYS = (
    "description", "extends", "syllables", "total", "lines", "metre", "feet", "rhyme", "refrains",
    "stanzas", "repeat", "strictness",
)  # fmt: skip
FORM_METRES: tuple[Metre, ...] = (*METRES, "accentual")
LARGEST = 1_000  # of any number in a definition
FIRST_STANZA = "first-stanza"
_MOST_OPEN = 8  # lines of a scheme that may rhyme in any way

Table = Mapping[str, Any]
Item = TypeVar("Item")


def form_of(name: str, table: Table) -> Form:
    for key in table:
        if key not in KEYS:
            raise SyllabifyError(f'unknown key "{key}"{did_you_mean(key, KEYS)}')
    follows = table.get("syllables") == FIRST_STANZA
    syllables = () if follows else _each_line(table, "syllables", _length)
    feet = _each_line(table, "feet", _number)
    metre = table.get("metre")
    if metre is not None and metre not in FORM_METRES:
        raise SyllabifyError(f"metre: expected {', '.join(METRES)} or accentual")
    if bool(metre) != bool(feet):
        raise SyllabifyError("metre and feet go together: give both or neither")
    schemes = _schemes(table["rhyme"]) if "rhyme" in table else ()
    stanzas = _stanzas(table.get("stanzas"))
    lines = _agreed_lines(table, schemes, stanzas)
    total = _length("total", table["total"]) if "total" in table else None
    if not (lines or syllables or feet or follows or total):
        raise SyllabifyError("expected at least one of syllables, total, lines, metre and rhyme")
    if total and not lines:
        raise SyllabifyError("total: give the number of lines too")
    if not isinstance(repeat := table.get("repeat", False), bool):
        raise SyllabifyError("repeat: expected true or false")
    if repeat and "stanzas" in table:
        raise SyllabifyError("repeat and stanzas cannot go together")

    size = lines or 1
    rhyme = " ".join(part.partition("|")[0] for part in table.get("rhyme", "").lower().split())
    syllables, feet = (syllables * size)[:size], (feet * size)[:size]
    return Form(
        name=name,
        description=str(table.get("description", "")),
        lines=size,
        repeat=repeat or follows or not lines,
        syllables=syllables,
        total=total,
        follows_first_stanza=follows,
        metre=metre,
        feet=feet,
        schemes=schemes,
        rhyme=rhyme,
        refrains=_refrains(table.get("refrains", []), size),
        divided="stanzas" in table or (" " in rhyme and not repeat),
        stanzas=stanzas,
        strictness=strictness_of(table.get("strictness", "normal")),
        lengths=syllables or tuple(metrical_length(metre, n) for n in feet if metre),
    )


def strictness_of(value: object) -> Strictness:
    for strictness in STRICTNESSES:
        if value == strictness:
            return strictness
    raise SyllabifyError('strictness: expected "loose", "normal" or "strict"')


def _each_line(table: Table, key: str, read: Callable[[str, object], Item]) -> tuple[Item, ...]:
    """A list has a value for each line, and one value alone holds for every line."""
    if key not in table:
        return ()
    values = table[key] if isinstance(table[key], list | tuple) else [table[key]]
    if not 0 < len(values) <= LARGEST:
        raise SyllabifyError(f"{key}: expected from 1 to {LARGEST:,} lines")
    return tuple(read(key, value) for value in values)


def _number(key: str, value: object) -> int:
    if type(value) is not int or not 0 < value <= LARGEST:
        raise SyllabifyError(f"{key}: expected a whole number from 1 to {LARGEST:,}")
    return value


def _length(key: str, value: object) -> Length:
    if not isinstance(value, list | tuple):
        return Length(_number(key, value), _number(key, value))
    if len(value) != 2 or _number(key, value[0]) > _number(key, value[1]):
        raise SyllabifyError(f"{key}: expected a range to be [least, most]")
    return Length(*value)


def _stanzas(value: object) -> tuple[int, ...]:
    if value is None or value == "any":
        return ()
    if not isinstance(value, list | tuple) or not value:
        raise SyllabifyError('stanzas: expected the lines in each, like [4, 4, 2], or "any"')
    return tuple(_number("stanzas", size) for size in value)


def _agreed_lines(table: Table, schemes: tuple[str, ...], stanzas: tuple[int, ...]) -> int | None:
    """The number of lines, which any key may imply."""
    listed = [key for key in ("syllables", "feet") if isinstance(table.get(key), list | tuple)]
    implied = {key: len(table[key]) for key in listed}
    if "lines" in table:
        implied["lines"] = _number("lines", table["lines"])
    if schemes:
        implied["rhyme"] = len(schemes[0])
    if stanzas:
        implied["stanzas"] = _number("stanzas", sum(stanzas))
    lines = max(implied.values(), default=None)
    # A list may be a pattern that the other keys repeat: [8, 6] under "abab".
    if lines and any(lines % n if key in listed else lines != n for key, n in implied.items()):
        sizes = ", ".join(f"{key} has {size}" for key, size in implied.items())
        raise SyllabifyError(f"the keys disagree on the number of lines: {sizes}")
    return lines


def _refrains(groups: object, lines: int) -> tuple[tuple[int, ...], ...]:
    if not isinstance(groups, list | tuple) or not all(
        isinstance(group, list | tuple)
        and len(group) > 1
        and all(type(line) is int and 0 < line <= lines for line in group)
        for group in groups
    ):
        raise SyllabifyError(
            f"refrains: expected lists of line numbers from 1 to {lines}, like [[1, 4, 7], [2, 8]]"
        )
    return tuple(tuple(sorted(line - 1 for line in group)) for group in groups)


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
