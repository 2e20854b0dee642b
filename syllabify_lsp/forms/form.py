"""What a form asks of a poem."""

from typing import Literal, NamedTuple

from syllabify_lsp.prosody.metre import Length, Metre

# Two names that stand where a form's may.
AUTO = "auto"
FREE = "free"

UNRHYMED = "x"

Strictness = Literal["loose", "normal", "strict"]
STRICTNESSES: tuple[Strictness, ...] = ("loose", "normal", "strict")


class Form(NamedTuple):
    name: str
    description: str = ""
    lines: int = 1  # in the poem, or in the pattern that it repeats
    repeat: bool = False
    syllables: tuple[Length, ...] = ()  # for each line, as are `feet` and each scheme
    total: Length | None = None
    follows_first_stanza: bool = False
    metre: Metre | None = None
    feet: tuple[int, ...] = ()  # beats, in accentual verse
    schemes: tuple[str, ...] = ()  # of rhyme; any one will do
    rhyme: str = ""  # the first scheme, in its parts: "abab cdcd"
    refrains: tuple[tuple[int, ...], ...] = ()  # lines that are the same, counted from 0
    divided: bool = False  # it may be written in several stanzas
    stanzas: tuple[int, ...] = ()  # their sizes, where they are fixed
    lengths: tuple[Length, ...] = ()  # what its lines are like, to tell them from other text
    strictness: Strictness = "normal"  # of metre and rhyme: its own, or else the setting
