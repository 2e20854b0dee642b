"""The endings and spellings that leave a stem's sound as it was."""

from typing import NamedTuple

from syllabify_lsp.core import Reading
from syllabify_lsp.speech.parts import SIBILANTS


class Sounds(NamedTuple):
    sounds: tuple[str, ...]
    letters: tuple[str, ...]  # that may end their spelling, before any silent e


def derived_reading(syllables: tuple[str, ...], phonemes: str) -> Reading:
    return Reading(syllables, "".join(filter(str.isdigit, phonemes)), phonemes, "derived")


def _table(rows: str) -> dict[str, tuple[Reading, ...]]:
    table: dict[str, tuple[Reading, ...]] = {}
    for row in rows.split(","):
        spelling, phonemes = row.split(maxsplit=1)
        syllables = tuple(spelling.split("-")) if any(map(str.isdigit, phonemes)) else ()
        table[spelling.replace("-", "")] = (derived_reading(syllables, phonemes),)
    return table


SUFFIXES = _table(
    "s Z, es Z, 's Z, ed D, 'd D, 'st S T, 'll L, ing IH0 NG, in' IH0 N, eth IH0 TH, est AH0 S T,"
    "er ER0, ish IH0 SH, y IY0, a-ble AH0 B AH0 L, ly L IY0, ness N AH0 S, less L AH0 S,"
    "ful F AH0 L, ment M AH0 N T, like L AY2 K, ship SH IH2 P, hood HH UH2 D, some S AH0 M,"
    "dom D AH0 M, ward W ER0 D, wise W AY2 Z, man M AH0 N, men M AH0 N"
)
# After some sounds these take a syllable of their own: "roses", "faded", "pond'll".
SYLLABIC = _table("s IH0 Z, es IH0 Z, 's IH0 Z, ed IH0 D, 'd IH0 D, 'st AH0 S T, 'll AH0 L")
_HISSING = Sounds(SIBILANTS, tuple("scxzghj"))
_STOPPED = Sounds(("T", "D"), tuple("td"))
_CONSONANT = Sounds(
    (*SIBILANTS, "B", "D", "DH", "F", "G", "K", "L", "M", "N", "NG", "P", "T", "TH", "V"),
    tuple("bcdfghjklmnpstvxz"),
)
SYLLABIC_AFTER = {
    **dict.fromkeys(("s", "es", "'s", "'st"), _HISSING),
    **dict.fromkeys(("ed", "'d"), _STOPPED),
    "'ll": _CONSONANT,
}

# British and older spellings, each with the dictionary's.
RESPELLINGS = {
    "our": "or",
    "ise": "ize",
    "isi": "izi",
    "isa": "iza",
    "yse": "yze",
    "tre": "ter",
    "bre": "ber",
    "ence": "ense",
    "ick": "ic",
    "lled": "led",
    "lling": "ling",
    "ller": "ler",
    "llous": "lous",
}
