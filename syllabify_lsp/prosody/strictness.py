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


LIMITS: dict[Strictness, Limits] = {
    "loose": Limits(
        licence_weight=0.3, licence=20.0, smooth_licence=25.0, line=16.0, syllable=inf,
        odd_length=16.0, stanza=1.8, rival_line=inf, rival_stanza=1.5,
    ),
    "normal": Limits(
        licence_weight=1.0, licence=7.1, smooth_licence=8.2, line=12.0, syllable=7.8,
        odd_length=9.6, stanza=1.0, rival_line=7.5, rival_stanza=1.5,
    ),
    "strict": Limits(
        licence_weight=1.0, licence=3.9, smooth_licence=3.9, line=8.0, syllable=2.6,
        odd_length=8.0, stanza=0.8, rival_line=5.0, rival_stanza=1.0,
    ),
}  # fmt: skip
