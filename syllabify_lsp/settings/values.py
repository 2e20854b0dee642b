"""The settings, once read and checked."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from syllabify_lsp.core import Accent, Severity
from syllabify_lsp.settings.globs import Globs, covers

if TYPE_CHECKING:
    from syllabify_lsp.prosody.strictness import Strictness

Level = Severity | Literal["off"]


class Hints(NamedTuple):
    """What an editor shows at the end of a line."""

    counts: bool = True
    rhyme: bool = False
    stress: bool = False
    prose: bool = False  # counts on every line that has words, and not on verse alone


class Settings(NamedTuple):
    path: str | None = None  # the project's settings file
    words: Mapping[str, tuple[int | str, ...]] = {}  # lower case, NFC, with straight apostrophes
    rules: Mapping[str, Level] = {}
    define: Mapping[str, Mapping[str, object]] = {}
    accent: Accent = "any"
    strictness: "Strictness" = "normal"
    weights: str | None = None
    hints: Hints = Hints()
    exclude: tuple[Globs, ...] = ()  # in these two, the last that matches wins
    forms: tuple[tuple[Globs, str], ...] = ()

    def excludes(self, path: str) -> bool:
        return covers(self.exclude, path)

    def glob_for(self, path: str) -> tuple[Globs, str] | None:
        """The entry of [forms] that holds for a file."""
        return next((entry for entry in reversed(self.forms) if covers([entry[0]], path)), None)
