"""The language that forms are written in."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar

from syllabify_lsp.core import SyllabifyError, did_you_mean
from syllabify_lsp.forms.form import STRICTNESSES, Chain, Form
from syllabify_lsp.forms.schemes import LARGEST, OPEN, schemes_of
from syllabify_lsp.prosody.metre import METRES, Length, Metre, metrical_length
from syllabify_lsp.prosody.strictness import Strictness

KEYS = (
    "description", "extends", "syllables", "total", "lines", "metre", "feet", "rhyme", "refrains",
    "stanzas", "repeat", "strictness", "end-words", "envoi", "rentrement", "chain", "closing",
    "least-stanzas", "triplets", "alexandrines", "prose", "named", "elision",
)  # fmt: skip
FORM_METRES: tuple[Metre, ...] = (*METRES, "accentual")
FIRST_STANZA = "first-stanza"
LIKE_FIRST_STANZA = "like-first-stanza"
_OF_ALL_LINES = {"refrains", "rentrement", "repeat"}

Table = Mapping[str, Any]
Item = TypeVar("Item")


def form_of(name: str, table: Table) -> Form:
    for key in table:
        if key not in KEYS:
            raise SyllabifyError(f'unknown key "{key}"{did_you_mean(key, KEYS)}')
    follows = table.get("syllables") in (FIRST_STANZA, LIKE_FIRST_STANZA)
    syllables = () if follows else _each_line(table, "syllables", _length)
    feet = _each_line(table, "feet", _number)
    metre = table.get("metre")
    if metre is not None and metre not in FORM_METRES:
        raise SyllabifyError(f"metre: expected {', '.join(METRES)} or accentual")
    if bool(metre) != bool(feet):
        raise SyllabifyError("metre and feet go together: give both or neither")
    schemes = schemes_of(_listed(table["rhyme"])) if "rhyme" in table else ()
    stanzas = _stanzas(table.get("stanzas"))
    end_words = _end_words(table.get("end-words", ""))
    lines, fewest = _agreed_lines(table, schemes, stanzas, end_words)
    total = _length("total", table["total"]) if "total" in table else None
    if not (lines or syllables or feet or follows or total):
        raise SyllabifyError("expected at least one of syllables, total, lines, metre and rhyme")
    if total and not lines:
        raise SyllabifyError("total: give the number of lines too")
    repeat = _flag(table, "repeat")
    if repeat and "stanzas" in table:
        raise SyllabifyError("repeat and stanzas cannot go together")

    size = lines or 1
    first_rhyme = _listed(table.get("rhyme", ""))[0]
    rhyme = " ".join(part.partition("|")[0] for part in first_rhyme.lower().split())
    syllables, feet = (syllables * size)[:size], (feet * size)[:size]
    lines_are_alike = len(set(feet)) < 2 and len(set(syllables)) < 2
    form = Form(
        name=name,
        description=str(table.get("description", "")),
        lines=size,
        repeat=repeat or follows or not lines,
        syllables=syllables,
        total=total,
        follows_first_stanza=follows,
        exact=table.get("syllables") != LIKE_FIRST_STANZA,
        metre=metre,
        feet=feet,
        schemes=schemes,
        rhyme=rhyme,
        refrains=_refrains(table.get("refrains", []), size),
        divided="stanzas" in table or (" " in rhyme + table.get("end-words", "") and not repeat),
        stanzas=stanzas,
        strictness=strictness_of(table.get("strictness", "normal")),
        lengths=syllables or tuple(metrical_length(metre, n) for n in feet if metre),
        fewest_lines=fewest,
        end_words=end_words,
        envoi=_envoi(table, stanzas),
        rentrements=_rentrements(table.get("rentrement", []), size),
        triplets=_flag(table, "triplets") and repeat and schemes == ("aa",) and lines_are_alike,
        alexandrines=_alexandrines(table) if metre == "iambic" and {*feet} == {5} else None,
        elision=_flag(table, "elision"),
        prose=_flag(table, "prose"),
        named=_flag(table, "named"),
    )
    if end_words and form.repeat:
        raise SyllabifyError("end-words and repeat cannot go together; try chain")
    return _chained(form, table) if _flag(table, "chain") else form


def _chained(pair: Form, table: Table) -> Form:
    """From the form of its first two stanzas."""
    if len(pair.stanzas) != 2 or pair.stanzas[0] != pair.stanzas[1]:
        raise SyllabifyError("chain: give the first two stanzas, like stanzas = [3, 3]")
    has_choices = len(pair.schemes) > 1 or OPEN in pair.rhyme
    if pair.total or pair.envoi or pair.rentrements or has_choices:
        raise SyllabifyError("chain cannot go with total, envoi, rentrement or several schemes")
    size, closing = pair.stanzas[0], table.get("closing", "")
    closings = tuple(closing.lower().split("|")) if isinstance(closing, str) and closing else ()
    if closing != "" and not (closings and all(it.isalpha() and len(it) < size for it in closings)):
        raise SyllabifyError('closing: expected the rhymes of a shorter stanza, like "c|cc"')
    least = _number("least-stanzas", table.get("least-stanzas", 2))
    return pair.resized(size)._replace(
        chain=Chain("".join(pair.schemes), pair.refrains, pair.end_words, closings, least),
        repeat=True,
        schemes=(),
        refrains=(),
        end_words="",
        stanzas=(),
    )


def _flag(table: Table, key: str) -> bool:
    if not isinstance(value := table.get(key, False), bool):
        raise SyllabifyError(f"{key}: expected true or false")
    return value


def _alexandrines(table: Table) -> Literal["any", "last"] | None:
    if table.get("alexandrines") == "last":
        return "last"
    return "any" if _flag(table, "alexandrines") else None


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) and value else [value]


def _end_words(value: object) -> str:
    letters = "".join(value.lower().split()) if isinstance(value, str) else "?"
    if (letters and not letters.isalpha()) or len(letters) > LARGEST:
        raise SyllabifyError('end-words: expected a letter for each line, like "abc cab"')
    return letters


def _envoi(table: Table, stanzas: tuple[int, ...]) -> int:
    if not _flag(table, "envoi"):
        return 0
    if not (stanzas and table.get("end-words")):
        raise SyllabifyError("envoi: give the stanzas and the end-words too")
    return stanzas[-1]


def _rentrements(value: object, lines: int) -> tuple[int, ...]:
    numbers = _listed(value) if value != [] else []
    if not all(type(line) is int and 1 < line <= lines for line in numbers):
        raise SyllabifyError(f"rentrement: expected line numbers from 2 to {lines}, like [9, 15]")
    return tuple(sorted(line - 1 for line in numbers))


def one_of(key: str, value: object, choices: Sequence[Item]) -> Item:
    for choice in choices:
        if value == choice:
            return choice
    *others, last = [f'"{choice}"' for choice in choices]
    raise SyllabifyError(f"{key}: expected {', '.join(others)} or {last}")


def strictness_of(value: object) -> Strictness:
    return one_of("strictness", value, STRICTNESSES)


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


def _agreed_lines(
    table: Table, schemes: tuple[str, ...], stanzas: tuple[int, ...], end_words: str
) -> tuple[int | None, int | None]:
    """The number of lines, which any key may imply; and the fewest, where it is a range."""
    listed = [key for key in ("syllables", "feet") if isinstance(table.get(key), list | tuple)]
    implied = {key: len(table[key]) for key in listed}
    if end_words:
        implied["end-words"] = len(end_words)
    if schemes:
        implied["rhyme"] = len(schemes[0])
    if stanzas:
        implied["stanzas"] = _number("stanzas", sum(stanzas))
    fewest = None
    if "lines" in table:
        least, implied["lines"] = _length("lines", table["lines"])
        # A key that speaks of each line's place needs them all.
        if least < implied["lines"] and len(implied) == 1 and not table.keys() & _OF_ALL_LINES:
            fewest = least
    lines = max(implied.values(), default=None)
    # A list may be a pattern that the other keys repeat: [8, 6] under "abab".
    if lines and any(lines % n if key in listed else lines != n for key, n in implied.items()):
        sizes = ", ".join(f"{key} has {size}" for key, size in implied.items())
        raise SyllabifyError(f"the keys disagree on the number of lines: {sizes}")
    return lines, fewest


def _refrains(groups: object, lines: int) -> tuple[tuple[int, ...], ...]:
    def is_group(group: object) -> bool:
        if not isinstance(group, list | tuple) or len(group) < 2:
            return False
        return all(type(line) is int and 0 < line <= lines for line in group)

    if not isinstance(groups, list | tuple) or not all(map(is_group, groups)):
        raise SyllabifyError(
            f"refrains: expected lists of line numbers from 1 to {lines}, like [[1, 4, 7], [2, 8]]"
        )
    return tuple(tuple(sorted(line - 1 for line in group)) for group in groups)
