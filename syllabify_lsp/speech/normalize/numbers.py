"""Digits as they are said: amounts, years, times, dates, fractions, versions and ranges.

Each function gives phrases, the usual one first. The names of numbers are here because importing
a library for them takes longer than checking a poem.
"""

import re
from collections.abc import Sequence
from itertools import islice, product

from syllabify_lsp.speech.parts import MOST_VERBALIZATIONS
from syllabify_lsp.speech.word_classes import MONTHS

_LONGEST_AMOUNT = 18  # digits; past the quadrillions, people read them out one by one
_UNITS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = (
    (10**15, "quadrillion"), (10**12, "trillion"), (10**9, "billion"), (10**6, "million"),
    (1000, "thousand"), (100, "hundred"),
)  # fmt: skip
_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_GROUPED = r"[1-9]\d{0,2}(?:,\d{3})+"


def number_phrases(figures: str, tags: Sequence[str] = ()) -> list[str]:
    """Groups of digits with one of `, . : / -` between each two."""
    if figures.isdigit():
        return _whole(figures, tags)
    if "-" in figures:
        return _dashed(figures.split("-"), tags)
    if "/" in figures:
        return _slashed(figures.split("/"), tags)
    if ":" in figures:
        return _time(figures.split(":"), tags)
    if "." in figures:
        return _dotted(figures.split("."), tags)
    if re.fullmatch(_GROUPED, figures):
        return amount(figures.replace(",", ""))
    return _series(figures.split(","), [""])


def amount(digits: str) -> list[str]:
    """A quantity, as Americans say it and then with the British "and"."""
    if len(digits) > _LONGEST_AMOUNT:
        return digit_by_digit(digits)
    words = _cardinal(int(digits))
    if len(digits) < 3:
        return [words]
    phrases = [words.replace(" and ", " "), words]
    if digits[2:] == "00" and "0" not in digits[:2]:
        phrases.insert(0, f"{_cardinal(int(digits[:2]))} hundred")
    return phrases


def ordinal(figures: str) -> list[str]:
    digits = figures.replace(",", "")
    if not digits.isdigit() or len(digits) > _LONGEST_AMOUNT:
        return number_phrases(figures)
    earlier, space, last = _cardinal(int(digits)).rpartition(" ")
    words = earlier + space + _ORDINALS.get(last, re.sub("y$", "ie", last) + "th")
    return [words.replace(" and ", " "), words, words.removeprefix("one ")]


def digit_by_digit(digits: str) -> list[str]:
    words = " ".join([_UNITS[int(digit)] for digit in digits])
    return [words.replace("zero", "oh"), words]


def roman_value(numeral: str) -> int:
    """The value of a well-formed Roman numeral, or 0."""
    if not re.fullmatch("M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})", numeral):
        return 0
    values = [_ROMAN[letter] for letter in numeral]
    return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))


def combined(*choices: Sequence[str]) -> list[str]:
    """Each way to say one phrase of every choice in turn, up to a limit."""
    distinct = [dict.fromkeys(choice) for choice in choices]
    return [" ".join(phrases) for phrases in islice(product(*distinct), MOST_VERBALIZATIONS)]


def _cardinal(number: int) -> str:
    """With the British "and"."""
    if number < 20:
        return _UNITS[number]
    if number < 100:
        tens, units = divmod(number, 10)
        return f"{_TENS[tens - 2]} {_UNITS[units]}" if units else _TENS[tens - 2]
    size, name = next(scale for scale in _SCALES if number >= scale[0])
    many, rest = divmod(number, size)
    head = f"{_cardinal(many)} {name}"
    link = " and " if rest < 100 else " "
    return head + link + _cardinal(rest) if rest else head


def _whole(digits: str, tags: Sequence[str]) -> list[str]:
    if digits == "0":
        return ["zero"] if "counted" in tags else ["zero", "oh"]
    if digits[0] == "0":
        return digit_by_digit(digits)
    phrases = amount(digits)
    if len(digits) <= 2:
        if "day" in tags and int(digits) <= 31:
            return ordinal(digits) + phrases + combined(["the"], ordinal(digits))
        return phrases
    if "counted" in tags and "name" not in tags:
        return phrases
    if len(digits) > 4:
        is_round = digits.endswith("00")
        if len(digits) > 6 and not is_round:
            return digit_by_digit(digits) + phrases
        return phrases if is_round else phrases + digit_by_digit(digits)
    if digits.endswith("00"):
        return phrases
    # Years, rooms and models are said in two halves: nineteen eighty-four, four oh four.
    halves = combined(amount(digits[:-2]), _two_digits(digits[-2:]))
    if "name" in tags or 1010 <= int(digits) < 2000 or 2010 <= int(digits) < 2100:
        return halves + phrases + (digit_by_digit(digits)[:1] if "name" in tags else [])
    return phrases + halves + digit_by_digit(digits)[:1]


def _two_digits(digits: str) -> list[str]:
    return digit_by_digit(digits)[:1] if digits[0] == "0" else amount(digits)


def _series(groups: Sequence[str], links: Sequence[str]) -> list[str]:
    choices = [number_phrases(group) for group in groups if group]
    return [
        phrase
        for link in links
        for phrase in combined(choices[0], *(combined([link], rest) for rest in choices[1:]))
    ]


def _dotted(groups: Sequence[str], tags: Sequence[str]) -> list[str]:
    if len(groups) > 2:
        return _series(groups, ["dot", ""] if len(groups) == 4 else ["point", ""])
    whole, decimals = groups
    if "clock" in tags and len(decimals) == 2:
        return _time(groups, tags)
    before = {"": [""], "0": ["zero", "", "oh"]}.get(whole) or number_phrases(whole, ["counted"])
    after = digit_by_digit(decimals.replace(",", ""))
    if len(decimals) == 2 and decimals[0] != "0":
        after += amount(decimals)
    return combined(before, ["point"], after)


def _time(groups: Sequence[str], tags: Sequence[str]) -> list[str]:
    hour, minutes, *seconds = groups
    digits = hour + minutes
    if not digits.isdigit() or len(hour) not in (1, 2) or len(minutes) != 2 or minutes > "59":
        return _series(groups, ["to", ""])  # a ratio or a score
    hours = amount(hour) + _two_digits(hour)
    if minutes != "00" or seconds:
        return combined(hours, _two_digits(minutes), *map(number_phrases, seconds))
    if "clock" in tags:
        return combined(hours, ["", "o'clock"])
    return combined(hours, ["o'clock", ""] if int(hour) <= 12 else ["hundred", "o'clock"])


def _slashed(groups: Sequence[str], tags: Sequence[str]) -> list[str]:
    plain = _series(groups, [""])
    if not all(group.isdigit() and len(group) <= 4 for group in groups):
        return plain
    if len(groups) == 3:
        return _date(*groups) + _date(groups[1], groups[0], groups[2]) + plain
    if len(groups) > 3:
        return plain
    top, bottom = map(int, groups)
    out_of = _series(groups, ["out of", "over"])
    if 0 < top < bottom and bottom in (2, 3, 4, 5, 6, 8, 16, 32):
        fraction = _fraction(top, bottom)
        return combined(["and"], fraction) + fraction if "measure" in tags else fraction + out_of
    if bottom in (5, 10, 100) and top <= bottom + 1:
        return out_of + plain + _fraction(top, bottom)
    if date := _date(*groups):
        return date + plain + out_of
    return plain + out_of


def _fraction(top: int, bottom: int) -> list[str]:
    names = {2: ["half"], 4: ["quarter", "fourth"]}.get(bottom) or ordinal(str(bottom))[-1:]
    if top == 1:
        return combined(["one"], names) + names[:1]
    return combined(amount(str(top)), [name + "s" for name in names])


def _date(month: str, day: str, year: str = "") -> list[str]:
    if not (1 <= int(month) <= 12 and 1 <= int(day) <= 31):
        return []
    name = MONTHS[int(month) - 1]
    return combined([name], ordinal(day), number_phrases(year) if year else [""])


def _dashed(groups: Sequence[str], tags: Sequence[str]) -> list[str]:
    digits = "".join(groups)
    shape = tuple(map(len, groups)) if digits.isdigit() else ()
    if shape == (4, 2, 2) and (date := _date(groups[1], groups[2], groups[0])):
        return date + _series(groups, [""])
    if shape[-2:] == (3, 4) and not digits.endswith("000"):  # a telephone number
        return digit_by_digit(digits) + _series(groups, [""])
    if "sum" in tags:
        return _series(groups, ["minus"])
    return _series(groups, ["to", ""] if len(groups) == 2 else [""])
