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
    other_foot: float  # the same, if it is exact in feet of another length
    rival_stanza: float  # the same for each line, where most of a stanza's fit one better
    rough_licence: float  # in a line that its stanza vouches for
    lone_length: float  # as `odd_length`, in the only line of a stanza with an extra offbeat
    forces_stress: bool = False  # a word such as "awhile" may have its beat in the wrong place
    slack: int = 2  # offbeats after the last beat, unless the last word itself ends in more
    trails_off: bool = False  # those offbeats cost nothing, even if they are stressed

    @property
    def rough(self) -> "Limits":
        most = self.rough_licence
        odd_length = max(self.odd_length, most + self.odd_length - self.smooth_licence)
        return self._replace(
            licence=most, smooth_licence=most, odd_length=odd_length, other_foot=self.rival_line
        )

    @property
    def lone(self) -> "Limits":
        return self._replace(odd_length=self.lone_length)


LIMITS: dict[Strictness, Limits] = {
    "loose": Limits(
        licence_weight=0.3, licence=20.0, smooth_licence=25.0, line=16.0, syllable=inf,
        odd_length=16.0, stanza=1.8, rival_line=inf, other_foot=inf, rival_stanza=1.5,
        rough_licence=25.0, lone_length=16.0, forces_stress=True,
    ),
    "normal": Limits(
        licence_weight=1.0, licence=7.1, smooth_licence=8.2, line=12.0, syllable=7.8,
        odd_length=9.6, stanza=1.0, rival_line=7.5, other_foot=6.1, rival_stanza=1.5,
        rough_licence=11.6, lone_length=7.1,
    ),
    "strict": Limits(
        licence_weight=1.0, licence=3.9, smooth_licence=3.9, line=8.0, syllable=2.6,
        odd_length=8.0, stanza=0.8, rival_line=5.0, other_foot=4.5, rival_stanza=1.0,
        rough_licence=3.9, lone_length=8.0,
    ),
}  # fmt: skip
