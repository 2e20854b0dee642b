"""How much a metre may be bent at each strictness, in the units of the fit's costs."""

from math import inf
from typing import Literal, NamedTuple

Strictness = Literal["loose", "normal", "strict"]


class Limits(NamedTuple):
    licence_weight: float
    licence: float  # in one line, before it is weighed
    smooth_licence: float  # the same, if every stress falls where it should
    line: float
    odd_length: float  # the same, if it has too many or too few syllables as usually said
    syllable: float  # that is forced on or off the beat
    stanza: float  # times its metre's allowance
    rival_line: float  # by which one line may fit another metre better
    rival_stanza: float  # the same for each line, where most of a stanza's do
    # The licence in a line with an extra offbeat, in a long stanza whose other lines have some,
    with_habit: float
    without_habit: float  # or have none

    def with_licence(self, most: float) -> "Limits":
        odd_length = max(self.odd_length, most + self.odd_length - self.smooth_licence)
        return self._replace(licence=most, smooth_licence=most, odd_length=odd_length)


LIMITS: dict[Strictness, Limits] = {
    "loose": Limits(
        licence_weight=0.3, licence=20.0, smooth_licence=25.0, line=16.0, syllable=inf,
        odd_length=16.0, stanza=1.8, rival_line=inf, rival_stanza=1.5,
        with_habit=25.0, without_habit=20.0,
    ),
    "normal": Limits(
        licence_weight=1.0, licence=7.1, smooth_licence=8.2, line=12.0, syllable=7.8,
        odd_length=9.6, stanza=1.0, rival_line=7.5, rival_stanza=1.5,
        with_habit=11.5, without_habit=6.5,
    ),
    "strict": Limits(
        licence_weight=1.0, licence=3.9, smooth_licence=3.9, line=8.0, syllable=2.6,
        odd_length=8.0, stanza=0.8, rival_line=5.0, rival_stanza=1.0,
        with_habit=3.9, without_habit=3.9,
    ),
}  # fmt: skip
