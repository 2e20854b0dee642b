"""The ways that verse may say a word: its own readings, and those that poetic licence adds."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from syllabify_lsp.caches import Cache
from syllabify_lsp.core import ANY_STRESS, Reading, Word
from syllabify_lsp.speech.word_classes import is_function_word

# What each licence costs, in nats: each unit makes it about a third as likely.
OTHER_READING = 0.7  # "preSENT", "ev'ry"
DRAWLED = 1.5  # "hour" and "smile" in two
SLURRED = 2.0
SYNCOPE = 3.0
RARE_SYNCOPE = 3.5
SHORT_ENDING = 5.0  # "mak'st"; where a poet meant that, it is mostly written so
SOUNDED_ENDING = 3.5  # "belovèd"
ELIDED_THE = 2.2  # "th' eternal"
ELISION = 3.5  # "t' enjoy", "many a"
CLIPPED = 4.0  # "'cause", "'neath"
CONTRACTED = 4.0  # "I have" said as "I've"
DIAERESIS = 5.0  # "imaginati-on"
SHORTER_AT_END = 3.5  # a line may end on an offbeat, so "heaven" there need not be "heav'n"

MOST_READINGS = 24  # of a line
MOST_LICENCE = 8.0
LONGEST_SHORTENED = 4  # syllables, in a last word that pays SHORTER_AT_END
LONGEST_WORD = 8  # syllables; anything longer is a number or a jest, and takes no licence

_GLIDES = {"IY0": "Y", "IH0": "Y", "UW0": "W", "OW0": "W", "ER0": "R"}
_ELIDED = {"the": ELIDED_THE, "to": ELISION, "be": ELISION, "we": ELISION}  # "be 't", "we 're"
_PRONOUNS = ("i", "thou", "you", "he", "she", "they", "who")
_AUXILIARIES = ("am", "art", "are", "is", "have", "hast", "has", "hath", "had")
_CLIPPED = ("because", "until", "about", "around", "beneath", "against", "between")
_SWAPPED = str.maketrans("12", "21")
_VOWELS = tuple("AEIOU")
_OPEN_ENDS = tuple("012")  # a vowel's stress
_OPEN_STARTS = (*_VOWELS, "HH AE1 V")  # "have" drops its H, as in "we 've"
_VOWEL = "[AEIOU]."
_SLACK = f"(?:{_VOWEL}0|EH2|AE2)"
_BEFORE_SYNCOPE = "(?: [^012 ]+(?: Y)?| N [DT]| M P)"


LineReading = tuple[float, tuple[Reading, ...]]  # the cost of its licences, and each word's reading


class Variant(NamedTuple):
    reading: Reading
    cost: float


class _Loss(NamedTuple):
    """A slack vowel that may be lost: the one that `sounds` captures."""

    sounds: re.Pattern[str]
    cost: float
    joins_next: bool = False  # its letters go to the next syllable, not to the one before
    ending: str = ""  # of the word's spelling


_LOSSES = (
    # "radiant", "wandering", "orient"
    _Loss(
        re.compile(rf"\d.* (IY0|IH0|UW0|OW0|ER0|AH0)(?: W)? {_SLACK}"),
        SLURRED,
        True,
    ),
    # "being", "quiet"
    _Loss(re.compile(rf"(?<!ER)[12] ({_VOWEL}0)"), SLURRED),
    # "nourish", "flourishing"
    _Loss(re.compile(rf"ER[12] ({_VOWEL}0)"), SYNCOPE),
    # "heaven", "fallen", "heavenly"
    _Loss(re.compile(r"(?:[12] V|[AO][OW]1 L) ([AI]H0) N\b(?! [TD]\b| [AEIOU])"), SLURRED),
    # "desolate", "reasoning", "innocent", "articulate"
    _Loss(re.compile(rf"[12]{_BEFORE_SYNCOPE} ([AIU]H0) [LMNR] {_VOWEL}[02]"), SYNCOPE, True),
    # "visible", "delicate", "citizen"
    _Loss(re.compile(rf"1{_BEFORE_SYNCOPE} ([AI]H0) [^012 ]+ {_VOWEL}0"), RARE_SYNCOPE),
    # "spirit"
    _Loss(re.compile(r"IH1 R ([AI]H0) T"), SLURRED),
    # "evil", "prison", "chasm", "rhythm"; and seldom "never", "whether", "either"
    _Loss(re.compile(r"1 (?:V(?= ... L)|(?:Z|DH)(?= ... [MN])) ([AI]H0) .\b(?! [ST]\b)"), SYNCOPE),
    _Loss(re.compile(r"(?:EH1 V|OW1 V|(?:W EH1|^(?:N )?[AI]Y1) DH) (ER0)$"), DIAERESIS),
    # "lovest", "makest"
    _Loss(re.compile(r"[12] V ([AI]H0) S T$"), RARE_SYNCOPE, ending="est"),
    _Loss(re.compile(r"[12][^012]* ([AI]H0) S T$"), SHORT_ENDING, ending="est"),
)
_SILENT_ED = re.compile(r"[aeiouyl].*(?<!e)ed$")
_ENDS_IN_STOP = re.compile(r"(?<![AEI]H\d) [DT]$")
# These are seldom needed, so they are compiled at their first use.
_PALATAL_ENDING = r"(?:(SH|ZH|CH|JH)|Y) (?=[AI]H0[^012]*$)"
_TWO_VOWELS = "[ie](?=[ao]|en)"
_MAY_SHORTEN = "[aeiouy].*(?:[eiu][aeou]|[aeiou][lmnr][aeiouy]|ven|est$|sm$)|eo"
_MAY_LENGTHEN = f"ed$|aa|{_TWO_VOWELS}"


class Variants:
    """Those of each word are worked out once for each kind of place that it stands in."""

    def __init__(self) -> None:
        self._anywhere = Cache(_variants, 1 << 13)
        self._before_vowel = Cache(self._work_out_before_vowel, 1 << 12)
        self._before_auxiliary = Cache(self._work_out_before_auxiliary, 1 << 6)
        self._before_stress = Cache(self._work_out_before_stress, 1 << 10)
        self._at_end = Cache(self._work_out_at_end, 1 << 12)

    def of(self, words: Sequence[Word]) -> list[tuple[Variant, ...]]:
        """For each word of a line, one variant for each pattern of stress, the usual one first."""
        variants = []
        for word, after in pairwise(words):
            usual, following, known = word.readings[0], after.readings[0], self._anywhere
            if "2" in usual.stress[:-1] and opens_with_stress(after):
                known = self._before_stress
            elif after.text in _AUXILIARIES and word.text.lower() in _PRONOUNS:
                known = self._before_auxiliary
            elif usual.phonemes.endswith(_OPEN_ENDS) and following.phonemes.startswith(
                _OPEN_STARTS
            ):
                known = self._before_vowel
            variants.append(known[word.readings])
        return variants + [self._at_end[word.readings] for word in words[-1:]]

    def pronounced(self, words: Sequence[Word], chosen: Sequence[Reading]) -> tuple[Reading, ...]:
        """The chosen readings, with sounds and syllables for those that have only a length."""
        readings = list(chosen)
        for number, reading in enumerate(chosen):
            if ANY_STRESS in reading.stress:
                size, own = len(reading.stress), words[number].readings
                alike = (it for it, _ in self._anywhere[own] if len(it.stress) == size)
                readings[number] = next(alike, None) or _resized(own[0], size)
        return tuple(readings)

    def _work_out_before_vowel(self, readings: tuple[Reading, ...]) -> tuple[Variant, ...]:
        """A slack vowel at the end of a word may run into a vowel that starts the next."""
        usual, variants = readings[0], self._anywhere[readings]
        onset, _, vowel = usual.phonemes.rpartition(" ")
        if not _takes_licence(usual):
            return variants
        if cost := _ELIDED.get("".join(usual.syllables).lower()):
            return (*variants, Variant(Reading((), "", onset, usual.source), cost))
        if len(usual.stress) > 1 and vowel in ("IY0", "OW0", "UW0"):
            return _distinct([*variants, Variant(_without(usual, len(onset) + 1), ELISION)])
        return variants

    def _work_out_before_auxiliary(self, readings: tuple[Reading, ...]) -> tuple[Variant, ...]:
        """A pronoun may make one syllable with it."""
        usual, variants = readings[0], self._anywhere[readings]
        joined = Variant(Reading((), "", "", usual.source), CONTRACTED)
        return (*variants, joined) if _takes_licence(usual) else variants

    def _work_out_before_stress(self, readings: tuple[Reading, ...]) -> tuple[Variant, ...]:
        """A last stress gives way to an earlier one: "afterNOON", but "AFternoon TEA"."""
        usual, variants = readings[0], self._anywhere[readings]
        if not (_takes_licence(usual) and usual.stress.endswith("1")):
            return variants
        stress, phonemes = usual.stress.translate(_SWAPPED), usual.phonemes.translate(_SWAPPED)
        shifted = usual._replace(stress=stress, phonemes=phonemes)
        return _distinct([*variants, Variant(shifted, OTHER_READING)])

    def _work_out_at_end(self, readings: tuple[Reading, ...]) -> tuple[Variant, ...]:
        variants = self._anywhere[readings]
        usual = len(readings[0].stress)
        if usual > LONGEST_SHORTENED:  # "melodramatic'ly" ends as it did
            return variants
        return tuple(
            Variant(reading, cost + SHORTER_AT_END if len(reading.stress) < usual else cost)
            for reading, cost in variants
        )


def line_readings(variants: Sequence[tuple[Variant, ...]]) -> list[LineReading]:
    """The likeliest ways to say a line, given each word's variants. The usual one is first."""
    found = [(0.0, tuple([choices[0].reading for choices in variants]))]
    for place, choices in enumerate(variants):
        if len(choices) > 1:
            found += [
                (cost + more, (*said[:place], reading, *said[place + 1 :]))
                for cost, said in found
                for reading, more in choices[1:]
                if cost + more <= MOST_LICENCE
            ]
            if len(found) > MOST_READINGS:
                found = sorted(found, key=itemgetter(0))[:MOST_READINGS]
    return [each for each in found if any(it.stress for it in each[1])]  # a lone "th'" is said


def _variants(readings: tuple[Reading, ...]) -> tuple[Variant, ...]:
    usual, *others = readings
    found = [Variant(usual, 0.0)]
    for other in others:
        found.append(
            Variant(other, DRAWLED if len(other.stress) > len(usual.stress) == 1 else OTHER_READING)
        )
    for reading, cost in found[:]:
        if _takes_licence(reading):
            found += [Variant(other, cost + more) for other, more in _licences(reading)]
    return _distinct(found)


def opens_with_stress(word: Word) -> bool:
    return word.readings[0].stress.startswith("1") and not is_function_word(word.text)


def _takes_licence(reading: Reading) -> bool:
    return reading.source != "user" and 0 < len(reading.stress) <= LONGEST_WORD


def _distinct(variants: list[Variant]) -> tuple[Variant, ...]:
    if len(variants) == 1:
        return (variants[0],)
    cheapest: dict[str, Variant] = {}
    for variant in sorted(variants, key=lambda variant: variant.cost):
        stress = variant.reading.stress
        cheapest.setdefault("1" if len(stress) == 1 else stress.replace("2", "0"), variant)
    return tuple(cheapest.values())


def _licences(reading: Reading) -> Iterator[Variant]:
    phonemes, last = reading.phonemes, reading.syllables[-1].lower()
    spelling = "".join(reading.syllables).lower()
    if ANY_STRESS in reading.stress:
        yield from _by_spelling(reading)
        return
    # "Wicked" has its ending already, and "shed" and "freed" have none to sound.
    if _SILENT_ED.search(last) and _ENDS_IN_STOP.search(phonemes):
        cost = DIAERESIS if last.endswith("ied") else SOUNDED_ENDING
        yield Variant(_last_split(reading, -2, phonemes[:-1] + "IH0 D"), cost)
    if reading.stress == "01" and spelling in _CLIPPED:
        rest = re.sub(r"^.*?0 ", "", phonemes)
        yield Variant(Reading(("".join(reading.syllables),), "1", rest, reading.source), CLIPPED)
    if "0" not in reading.stress[1:]:
        return
    for sounds, cost, joins_next, ending in _LOSSES:
        if spelling.endswith(ending) and (lost := sounds.search(phonemes)):
            yield Variant(_without(reading, lost.start(1), joins_next), cost)
    if (vowels := re.search(_TWO_VOWELS, last)) and re.search(_PALATAL_ENDING, phonemes):
        parted = re.sub(_PALATAL_ENDING, r"\1 IY0 ", phonemes)
        yield Variant(_last_split(reading, vowels.end(), parted), DIAERESIS)


def _by_spelling(reading: Reading) -> Iterator[Variant]:
    """The licences that a word may take when its sounds are not known."""
    spelling, size = "".join(reading.syllables).lower(), len(reading.stress)
    if size > 1 and re.search(_MAY_SHORTEN, spelling):
        yield Variant(_resized(reading, size - 1), SLURRED)
    if re.search(_MAY_LENGTHEN, spelling):
        yield Variant(_resized(reading, size + 1), SOUNDED_ENDING)


def _resized(reading: Reading, size: int) -> Reading:
    """With its last syllables joined, or its last letters parted from them."""
    parts = list(reading.syllables)
    while len(parts) < size:
        parts[-1:] = parts[-1][:-2], parts[-1][-2:]
    parts[size - 1 :] = ["".join(parts[size - 1 :])]
    return reading._replace(syllables=tuple(parts), stress=reading.stress.ljust(size, "0")[:size])


def _without(reading: Reading, vowel: int, joins_next: bool = False) -> Reading:
    """Drop the vowel that starts at that place in the phonemes. Some leave a glide behind."""
    parts, stress, phonemes = reading.syllables, reading.stress, reading.phonemes
    before, lost, after = phonemes[:vowel], phonemes[vowel : vowel + 3], phonemes[vowel + 3 :]
    syllable = sum(map(str.isdigit, before))
    glides = lost == "ER0" or after.startswith(_VOWELS, 1)
    first = syllable if joins_next else syllable - 1
    return Reading(
        (*parts[:first], parts[first] + parts[first + 1], *parts[first + 2 :]),
        stress[:syllable] + stress[syllable + 1 :],
        " ".join(f"{before}{_GLIDES.get(lost, '') if glides else ''}{after}".split()),
        reading.source,
    )


def _last_split(reading: Reading, at: int, phonemes: str) -> Reading:
    *parts, last = reading.syllables
    syllables = (*parts, last[:at], last[at:])
    return Reading(syllables, reading.stress + "0", " ".join(phonemes.split()), reading.source)
