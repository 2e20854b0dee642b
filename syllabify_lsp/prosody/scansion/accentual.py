"""Verse that counts its beats and not its syllables."""

from collections.abc import Sequence
from functools import cached_property
from itertools import cycle, islice

from syllabify_lsp.core import Reading
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.metre import Metre, commonest
from syllabify_lsp.prosody.odds import BeatOdds, Syllables
from syllabify_lsp.prosody.scansion.beats import RHYME_OFF_BEAT, Beats
from syllabify_lsp.prosody.scansion.features import SpokenLine, size_of, syllables_of
from syllabify_lsp.prosody.scansion.regularity import has_echoes, stressed_rhymes
from syllabify_lsp.prosody.search import Rhythm, cheapest_rhythm, likeliest_rhythm

# The beats in each line of the stanzas that ballads and nursery rhymes use, and the cost of each.
STANZAS = {
    (4,): 0.0, (3,): 0.0, (2,): 0.0, (4, 3): 0.0,
    (2, 2, 3): 0.4, (3, 3, 2, 2, 3): 0.4, (4, 4, 3): 0.6, (3, 3, 4, 3): 0.8,
}  # fmt: skip
LONGEST = 15  # syllables in such a line
LONGEST_DIMETER = 6.5  # the same, in the middling line of a poem in short dactyls
STRAY = 6.0  # the cost of a line that leaves its stanza's pattern
TAGGER_WEIGHT = 0.5
MOST_COST = 6.0  # for each line, on average
MIXED = 0.3  # the share of gaps between beats that duple verse may have of other lengths


class UsualReading:
    """A poem with each word said in its usual way, as it is where no syllables are counted."""

    def __init__(self, poem: Sequence[SpokenLine], scores: Array, odds: BeatOdds) -> None:
        """`scores` are the tagger's, for this poem's words."""
        self.lines, self._scores, self._odds = poem, scores, odds

    def recounted(self, found: Sequence[Beats], is_regular: bool) -> list[Beats] | None:
        """Short dactyls and accentual verse, which the four metres' priors do not find."""
        metre, numbers = commonest(line.metre for line in found), range(len(found))
        if is_regular and _are_short_dactyls([line.beats for line in found], metre):
            dactyls = map(_short_dactyls, map(self._syllables, numbers), self._rhymed)
            return self._with(list(dactyls), "dactylic")
        if is_regular and _is_ballad([line.beats for line in found]):
            return None
        is_weak = metre in ("iambic", "trochaic") and sum(it.evidence for it in found) < 0
        if (is_weak or not is_regular) and has_echoes(self.lines):
            beats = _accentual_beats(list(map(self._syllables, numbers)))
            if beats and (not is_regular or _is_mixed(beats) or _is_ballad(beats)):
                return self._with(beats, "accentual")
        return None

    def with_bare_beats(self, found: list[Beats]) -> list[Beats]:
        """A line with only a syllable for each of its poem's feet: "Break, break, break"."""
        bare = "+" * commonest(line.beats.count("+") for line in found)
        for number, line in enumerate(found):
            is_short = len(line.beats) == len(bare) > 1
            if is_short and likeliest_rhythm(self._syllables(number), "accentual").beats == bare:
                found[number] = Beats(self._readings[number], bare, bare, "accentual")
        return found

    def without_beats(self) -> list[Beats]:
        """For a poem that has no metre to say where they fall."""
        return self._with(["-" * size_of(line) for line in self.lines], "accentual")

    def _with(self, beats: Sequence[str], metre: Metre) -> list[Beats]:
        pairs = zip(self._readings, beats, strict=True)
        return [Beats(readings, marks, marks, metre) for readings, marks in pairs]

    @cached_property
    def _readings(self) -> list[tuple[Reading, ...]]:
        return [tuple([word.readings[0] for word in words]) for _, words in self.lines]

    @cached_property
    def _rhymed(self) -> list[bool]:
        return stressed_rhymes(self.lines)

    @cached_property
    def _tagged(self) -> list[list[float]]:
        scores = iter(self._scores[syllables_of(self._readings)].tolist())
        return [list(islice(scores, size_of(line))) for line in self.lines]

    def _syllables(self, number: int) -> Syllables:
        """The tagger knows more of grammar, and the fit's odds more of stress, so both count."""
        line = self._odds.of(*self.lines[number], self._readings[number])
        pairs = zip(line.odds, self._tagged[number], strict=True)
        line = line._replace(odds=[odds + TAGGER_WEIGHT * tagged for odds, tagged in pairs])
        return _with_rhyme_stressed(line, self._rhymed[number])


def _with_rhyme_stressed(line: Syllables, is_rhymed: bool) -> Syllables:
    """Even a word such as "by" is a main one, where it rhymes."""
    if not is_rhymed:
        return line
    odds = [*line.odds[:-1], max(line.odds[-1], RHYME_OFF_BEAT)]
    return line._replace(odds=odds, classes=line.classes[:-1] + "M")


def _accentual_beats(lines: Sequence[Syllables]) -> list[str] | None:
    """Unless the lines keep no pattern of beats."""
    if max(len(line.odds) for line in lines) > LONGEST:
        return None
    choices = [_choices(line, "accentual") for line in lines]
    tried = []
    for stanza, rarity in STANZAS.items():
        if len(stanza) == 1 or len(lines) >= max(len(stanza), 4):
            rhythms = [choice[wanted] for choice, wanted in zip(choices, cycle(stanza))]
            cost = sum(it.cost for it in rhythms) / len(lines) + rarity
            tried.append((cost, [it.beats for it in rhythms]))
    cost, beats = min(tried)
    return beats if cost <= MOST_COST else None


def _is_ballad(beats: Sequence[str]) -> bool:
    return [line.count("+") for line in beats[:4]] == [4, 3, 4, 3]


def _is_mixed(beats: Sequence[str]) -> bool:
    gaps = [gap for line in beats for gap in line.split("+")[1:-1]]
    return sum(gap != "-" for gap in gaps) > MIXED * len(gaps)


def _are_short_dactyls(beats: Sequence[str], metre: Metre) -> bool:
    """Read as iambs, each would open with an inversion, which is never the rule."""
    inverted = sum(line.startswith("+--+") for line in beats)
    is_falling = metre == "dactylic" or 2 * inverted > len(beats)
    sizes, middle = sorted(map(len, beats)), len(beats) // 2
    median = (sizes[middle] + sizes[-1 - middle]) / 2
    return len(beats) > 1 and is_falling and median <= LONGEST_DIMETER


def _short_dactyls(line: Syllables, is_rhymed: bool) -> str:
    choices = _choices(line, "dactylic")
    misses_rhyme = is_rhymed and choices[2].beats.endswith("-")
    return choices[3 if misses_rhyme else 2].beats


def _choices(line: Syllables, metre: Metre) -> dict[int, Rhythm]:
    """For each number of beats that may be asked of a line, its rhythm and what that costs."""
    own = likeliest_rhythm(line, metre)
    stray = own._replace(cost=own.cost + STRAY)
    return {beats: cheapest_rhythm(line, metre, beats, stray.cost) or stray for beats in (2, 3, 4)}
