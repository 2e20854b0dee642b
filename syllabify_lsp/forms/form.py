"""What a form asks of a poem."""

from itertools import cycle, islice
from typing import Literal, NamedTuple

from syllabify_lsp.prosody.metre import Length, Metre
from syllabify_lsp.prosody.strictness import Strictness

# Two names that stand where a form's may.
AUTO = "auto"
FREE = "free"
SONG = "song"  # the form of a sheet with labels or chords, unless it declares another

UNNAMED = "poem"  # a form that is given by its keys alone
UNRHYMED = "x"
FIRST_SPARE_LETTER = 0x100  # a long poem's scheme needs more letters than the alphabet has

STRICTNESSES: tuple[Strictness, ...] = ("loose", "normal", "strict")


class Chain(NamedTuple):
    """The first two stanzas of a form in which each stanza takes something from the last."""

    scheme: str
    refrains: tuple[tuple[int, ...], ...]
    end_words: str
    closings: tuple[str, ...]  # the rhymes of a short last stanza, as if it came third
    least_stanzas: int


class Form(NamedTuple):
    name: str
    description: str = ""
    lines: int = 1  # in the poem, or in the pattern that it repeats
    repeat: bool = False
    syllables: tuple[Length, ...] = ()  # for each line, as are `feet` and each scheme
    total: Length | None = None
    follows_first_stanza: bool = False
    exact: bool = True  # if not, a song's differences are shown, and no rule applies
    metre: Metre | None = None
    feet: tuple[int, ...] = ()  # beats, in accentual verse
    schemes: tuple[str, ...] = ()  # of rhyme; any one will do
    rhyme: str = ""  # the first scheme, in its parts: "abab cdcd"
    refrains: tuple[tuple[int, ...], ...] = ()  # lines that are the same, counted from 0
    divided: bool = False  # it may be written in several stanzas
    stanzas: tuple[int, ...] = ()  # their sizes, where they are fixed
    lengths: tuple[Length, ...] = ()  # what its lines are like, to tell them from other text
    strictness: Strictness = "normal"  # of metre and rhyme: its own, or else the setting
    fewest_lines: int | None = None  # where it may have fewer than `lines`
    end_words: str = ""  # a letter for each line, as in a scheme
    envoi: int = 0  # last lines, which have all the end words among them
    rentrements: tuple[int, ...] = ()  # lines that repeat the poem's opening words
    chain: Chain | None = None  # with one, the other fields describe a stanza
    closes_ring: int = 0  # last lines, which may go back to the first and be in any order
    triplets: bool = False  # among its couplets
    alexandrines: Literal["any", "last"] | None = None  # the lines that may have a sixth foot
    elision: bool = False  # its syllables are counted as verse may say them: "heav'n"
    prose: bool = False  # stands between its stanzas
    named: bool = False  # its first line ends in a name

    @property
    def repeats_words(self) -> bool:
        pattern = self.chain or self
        return bool(pattern.end_words or pattern.refrains or self.rentrements)

    @property
    def may_be_one_phrase(self) -> bool:
        """Whether any few words on one line are a whole poem of it, as in a monoku."""
        has_no_least = self.total is not None and self.total.least == 1
        return has_no_least and (self.fewest_lines or self.lines) == 1 and not self.repeat

    def resized(self, lines: int) -> "Form":
        """With its lines' lengths repeated, or cut short, to fill so many."""
        return self._replace(
            lines=lines,
            syllables=tuple(islice(cycle(self.syllables), lines)),
            feet=tuple(islice(cycle(self.feet), lines)),
            lengths=tuple(islice(cycle(self.lengths), lines)),
        )
