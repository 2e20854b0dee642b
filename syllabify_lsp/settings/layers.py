"""Checking tables of settings, and laying one over another."""

import os
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple, cast, get_args

from syllabify_lsp.core import Accent, SyllabifyError, did_you_mean
from syllabify_lsp.forms.catalogue import Forms, define_form
from syllabify_lsp.forms.definitions import one_of, strictness_of
from syllabify_lsp.forms.form import AUTO, FREE
from syllabify_lsp.rules.check import RULES
from syllabify_lsp.settings.globs import Globs, compile_globs, is_valid
from syllabify_lsp.settings.values import Hints, Level, Settings
from syllabify_lsp.speech.folding import plain_spelling
from syllabify_lsp.speech.lexicon.user_words import own_reading

KEYS = ("exclude", "forms", "words", "rules", "define", "weights", "hints", "strictness", "accent")
LEVELS = ("error", "warning", "info", "off")
MOST_SYLLABLES = 100


class Layer(NamedTuple):
    source: str  # named in messages
    root: str  # where its globs and paths start
    table: Mapping[str, object]
    keys: Collection[str]  # those that it may have


def combine(layers: Sequence[Layer]) -> Settings:
    """Later layers win, entry by entry."""
    settings = Settings()
    # Definitions come first, as one layer's glob may name another's form.
    for step in (_with_definitions, _with_choices):
        for layer in layers:
            try:
                settings = step(settings, layer)
            except SyllabifyError as error:
                raise SyllabifyError(f"{layer.source}: {error}") from None
    return settings


def word_key(word: str) -> str:
    """A word as `Settings.words` holds it."""
    return plain_spelling(unicodedata.normalize("NFC", word.strip()))


def word_entry(word: str, value: object) -> tuple[int | str, ...]:
    """The counts, splits or phonemes of one entry of [words], the usual one first."""
    key = f'words."{word}"'
    if len(word.split()) != 1:
        raise SyllabifyError(f"{key}: expected one word")
    if isinstance(value, Mapping):
        raise SyllabifyError(f'{key}: put a word with a dot in quotes, like "node.js" = 3')
    ways: Sequence[Any] = value if isinstance(value, list | tuple) else [value]
    try:
        counts = [own_reading(word, way).count if type(way) in (int, str) else 0 for way in ways]
    except SyllabifyError as error:
        raise SyllabifyError(f"{key}: {error}") from None
    if not counts or not all(1 <= count <= MOST_SYLLABLES for count in counts):
        raise SyllabifyError(
            f"{key}: expected a syllable count from 1 to {MOST_SYLLABLES}, a split like"
            ' "GA-rage", ARPAbet, or a list like [1, 2]'
        )
    return tuple(dict.fromkeys(ways))


def _with_definitions(settings: Settings, layer: Layer) -> Settings:
    for key in layer.table:
        _known(key, layer.keys, "unknown key")
    tables = _table(layer.table, "define")
    forms = {name: _definition(name, _table(tables, name, "define.")) for name in tables}
    return settings._replace(define={**settings.define, **forms})


def _definition(name: str, table: Mapping[str, object]) -> Mapping[str, object]:
    if name in (AUTO, FREE):
        raise SyllabifyError(f"define.{name}: that name is reserved")
    define_form(name, table)
    return deepcopy(table)  # a program may go on to change its own


def _with_choices(settings: Settings, layer: Layer) -> Settings:
    words = _table(layer.table, "words")
    return settings._replace(
        words={**settings.words, **{word_key(w): word_entry(w, n) for w, n in words.items()}},
        rules={**settings.rules, **_rules(layer)},
        weights=_weights(layer) or settings.weights,
        hints=settings.hints._replace(**_hints(layer)),
        accent=one_of("accent", layer.table.get("accent") or settings.accent, get_args(Accent)),
        strictness=strictness_of(layer.table.get("strictness") or settings.strictness),
        exclude=settings.exclude + _exclude(layer),
        forms=settings.forms + _forms(layer, Forms(settings.define)),
    )


def _rules(layer: Layer) -> dict[str, Level]:
    rules = _table(layer.table, "rules")
    for rule, level in rules.items():
        _known(rule, RULES, "rules: unknown rule")
        one_of(f"rules.{rule}", level, LEVELS)
    return cast(dict[str, Level], rules)


def _hints(layer: Layer) -> dict[str, bool]:
    hints = _table(layer.table, "hints")
    for hint, shown in hints.items():
        _known(hint, Hints._fields, "hints: unknown key")
        if not isinstance(shown, bool):
            raise SyllabifyError(f"hints.{hint}: expected true or false")
    return cast(dict[str, bool], hints)


def _weights(layer: Layer) -> str | None:
    path = layer.table.get("weights")
    if path is None or path == "":
        return None
    if not isinstance(path, str):
        raise SyllabifyError("weights: expected the path of a file")
    path = os.path.normpath(os.path.join(layer.root, os.path.expanduser(path)))
    if not os.path.isfile(path):
        raise SyllabifyError(f"weights: no such file: {path}")
    return path


def _exclude(layer: Layer) -> tuple[Globs, ...]:
    patterns = layer.table.get("exclude")
    if patterns is None:
        return ()
    if not isinstance(patterns, list | tuple) or not all(isinstance(p, str) for p in patterns):
        raise SyllabifyError('exclude: expected a list of globs, like ["drafts/**"]')
    return (_globs("exclude", layer.root, patterns),) if patterns else ()


def _forms(layer: Layer, known: Forms) -> tuple[tuple[Globs, str], ...]:
    forms = []
    for pattern, form in _table(layer.table, "forms").items():
        key = f'forms."{pattern}"'
        if not isinstance(form, str):
            raise SyllabifyError(f'{key}: expected a glob in quotes and a form: "*.md" = "haiku"')
        if pattern.startswith("!"):
            raise SyllabifyError(f'{key}: to leave files out, give their glob the form "{FREE}"')
        if not (name := known.name_of(form)):
            raise SyllabifyError(f"{key}: {known.unknown(form)}")
        forms.append((_globs("forms", layer.root, [pattern]), name))
    return tuple(forms)


def _globs(key: str, root: str, patterns: Sequence[str]) -> Globs:
    for pattern in patterns:
        if not is_valid(pattern):
            raise SyllabifyError(f'{key}: "{pattern}" is not a valid glob')
    # Git would match nothing with "./poems", but its writer means "/poems".
    return compile_globs(root, [p[1:] if p.startswith("./") else p for p in patterns])


def _table(parent: Mapping[str, object], key: str, prefix: str = "") -> Mapping[str, object]:
    """Editors send null for what is unset, and Lua writes an empty table as a list."""
    table = parent.get(key)
    if table is None or table == []:
        return {}
    if not isinstance(table, Mapping):
        raise SyllabifyError(f"{prefix}{key}: expected a table")
    return {name: value for name, value in table.items() if value is not None}


def _known(name: str, known: Collection[str], message: str) -> None:
    if name not in known:
        raise SyllabifyError(f'{message} "{name}"{did_you_mean(name, known)}')
