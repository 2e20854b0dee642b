"""Every form that a name can stand for: built in, a user's own, a metre, or keys given in place."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping

from syllabify_lsp.caches import Cache
from syllabify_lsp.core import RESOURCES, SyllabifyError, did_you_mean
from syllabify_lsp.forms.definitions import FORM_METRES, Table, form_of
from syllabify_lsp.forms.form import AUTO, FREE, UNNAMED, Form
from syllabify_lsp.prosody.metre import metre_name
from syllabify_lsp.prosody.strictness import Strictness

with open(os.path.join(RESOURCES, "forms.toml"), "rb") as _file:
    _BUILT_IN: Mapping[str, Table] = tomllib.load(_file)

_METRE_FORMS: Mapping[str, Table] = {
    metre_name(metre, feet).replace(" ", "-"): {"metre": metre, "feet": feet}
    for metre in FORM_METRES
    for feet in range(1, 9)
}
_SPELLINGS = {"meter": "metre", "anapaest": "anapest", "rime": "rhyme"}
_HYMN_METRE = r"(\d{1,4}(?:\. ?\d{1,4})+)[. ]*(d|double|doubled)?\.?"
_LONGEST_HYMN_LINE = 20  # syllables; "86" is two lines
_KEY = r"([\w-]+)\s*=\s*"
_OF_ANY_LENGTH = {"metre", "feet", "rhyme", "strictness"}  # in place, these describe a stanza


class Forms(Mapping[str, Form]):
    """It lists the named forms. A metre or a row of keys is found too, though not listed."""

    def __init__(self, own: Mapping[str, Table] = {}, strictness: Strictness = "normal") -> None:
        self._own = own
        self._strictness = strictness
        self._names = dict.fromkeys([*_BUILT_IN, *own])
        self._forms = Cache(self._define, size=1 << 10)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __getitem__(self, name: str) -> Form:
        if form := self._forms[name]:
            return form
        raise KeyError(name)

    def name_of(self, written: str) -> str | None:
        """The name that "Heroic couplet", "common_meter" or "Petrarchan" stands for."""
        if written in self:
            return written
        name = "-".join(written.lower().replace("_", " ").split())
        if name in ("free-verse", "none"):
            return FREE
        if name in (AUTO, FREE):
            return name
        hymn = ".".join(map(str, _hymn_syllables(written)))
        known = (name, _respelt(name), _respelt(name).replace("metre", "meter"), f"{name}-sonnet")
        return next((each for each in (*known, hymn) if each in self), None)

    def nearest(self, written: str) -> str:
        """Only a slip of the hand is worth a suggestion: an ode is no misspelt nonet."""
        return did_you_mean(written, [*self, *_METRE_FORMS, AUTO, FREE], cutoff=0.75)

    def unknown(self, written: str) -> str:
        """Why there is no such form."""
        try:
            if has_keys(written):
                self._in_place(written)
        except SyllabifyError as error:
            return str(error)
        advice = self.nearest(written) or "; `syllabify forms` lists them"
        return f'unknown form "{written[:80]}"{advice}'

    def _define(self, name: str) -> Form | None:
        if table := self._table(name):
            return form_of(name, {"strictness": self._strictness, **table})
        try:
            return self._in_place(name) if has_keys(name) else None
        except SyllabifyError:
            return None

    def _table(self, name: str) -> Table | None:
        if table := self._own.get(name) or _BUILT_IN.get(name) or _METRE_FORMS.get(name):
            return _extended(table)
        syllables = _hymn_syllables(name)
        return {"syllables": syllables, "repeat": True, "elision": True} if syllables else None

    def _in_place(self, written: str) -> Form:
        """From "metre=iambic feet=4", or "limerick strictness=strict"."""
        base, *pairs = (part.strip(" \t,;\"'“”") for part in re.split(_KEY, written))
        keys = {
            _respelt(key.lower()).replace("_", "-"): _value(value)
            for key, value in zip(pairs[::2], pairs[1::2], strict=True)
        }
        base = str(keys.pop("form", None) or keys.pop("extends", None) or base)
        if has_keys(base):
            raise SyllabifyError(f'stray "=" in "{written[:80]}"; write each key like feet=4')
        name = self.name_of(base) if base else UNNAMED
        table = self._table(name) if base and name else {}
        if name is None or table is None:
            raise SyllabifyError(f'"{name}" takes no keys' if name else self.unknown(base))
        if not base and keys.keys() <= _OF_ANY_LENGTH and " " not in str(keys.get("rhyme")):
            table = {"repeat": True}
        return form_of(name, {"strictness": self._strictness, **table, **keys})


def has_keys(written: str) -> bool:
    return "=" in written


def define_form(name: str, table: Table) -> Form:
    """A form from a table of [define]."""
    try:
        return form_of(name, _extended(table))
    except SyllabifyError as error:
        raise SyllabifyError(f"define.{name}: {error}") from None


def _extended(table: Table) -> Table:
    if "extends" not in table:
        return table
    base = str(table["extends"])
    if inherited := Forms()._table(base):
        return {**inherited, "description": "", **table}
    raise SyllabifyError(f'extends: no built-in form "{base}"{did_you_mean(base, _BUILT_IN, 0.75)}')


def _respelt(name: str) -> str:
    for other, ours in _SPELLINGS.items():
        name = name.replace(other, ours)
    return name


def _hymn_syllables(written: str) -> list[int]:
    """As hymnals print them: "8.6.8.6", "10.10.11.11", or "87.87 D" for twice over."""
    if not (match := re.fullmatch(_HYMN_METRE, written.lower())):
        return []
    syllables: list[int] = []
    for number in map(int, match[1].split(".")):
        syllables += [number] if number <= _LONGEST_HYMN_LINE else map(int, str(number))
    if not all(syllables) or len(syllables) > _LONGEST_HYMN_LINE:
        return []
    return syllables * 2 if match[2] else syllables


def _value(written: str) -> object:
    """As in TOML, though a string needs no quotes, and a list of numbers no brackets."""
    if re.fullmatch(r"\d+(?:\s*[-,./ ]\s*\d+)+", written):
        written = f"[{','.join(re.findall('[0-9]+', written))}]"
    try:
        return tomllib.loads(f"value = {written}")["value"]
    except (ValueError, RecursionError):
        return written.lower().replace("anapaest", "anapest")
