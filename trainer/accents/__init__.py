"""Accents other than American. Each has a module here, by its name in `core.Accent`."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Protocol

from syllabify_lsp.core import OTHER_ACCENTS, Accent

Listed = Mapping[str, Sequence[str]]  # pronunciations, as `speech/accent.py` writes them


class AccentSource(Protocol):
    CORPUS: str  # its repository in data/corpora.tsv

    def pronunciations(self) -> Listed: ...

    def shortened(self, word: str, american: Sequence[str]) -> list[str]:
        """The readings with fewer syllables that the accent's rules give any word."""


def sources() -> dict[Accent, AccentSource]:
    return {name: import_module(f"trainer.accents.{name}") for name in OTHER_ACCENTS}
