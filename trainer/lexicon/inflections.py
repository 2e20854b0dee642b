"""The regular endings, in spelling and in sound."""

import re
from collections.abc import Container, Iterable, Iterator

from syllabify_lsp.speech.parts import SIBILANTS, VOICELESS

ENDINGS = ("s", "ed", "ing")
_SHORTEST_STEM = 3  # "has" is no plural
_SOUNDS = {"ing": "IH0 NG", "ly": "L IY0", "ness": "N AH0 S"}


def spellings(stem: str, ending: str) -> list[str]:
    """Those that the rules allow: stress decides between "permitted" and "buffeted"."""
    if ending in ("'s", "ly", "ness"):
        return [stem + ending]
    if ending == "s'":
        return [plural + "'" for plural in spellings(stem, "s")]
    if re.search("[^aeiou]y$", stem) and ending != "ing":
        return [stem[:-1] + ("ies" if ending == "s" else "ied")]
    if ending == "s":
        return [stem + ("es" if re.search("([sxz]|[cs]h)$", stem) else "s")]
    if stem.endswith("e"):
        return [stem + ending if stem.endswith("ee") and ending == "ing" else stem[:-1] + ending]
    if re.fullmatch("[^aeiouy]*[aeiou][^aeiouwxy]", stem):
        return [stem + stem[-1] + ending]
    if re.search("[^aeiou][aeiou][^aeiouwxy]$", stem):
        return [stem + ending, stem + stem[-1] + ending]
    return [stem + ending]


def stems_of(word: str, endings: Iterable[str], known: Container[str]) -> Iterator[tuple[str, str]]:
    """The known words that could be spelled so with one of the endings, each with that ending."""
    for ending in filter(word.endswith, endings):
        base = word.removesuffix(ending)
        for stem in dict.fromkeys([base, base + "e", base[:-1], re.sub("ie?$", "y", base)]):
            if len(stem) >= _SHORTEST_STEM and stem in known and word in spellings(stem, ending):
                yield stem, ending


def inflected(phonemes: str, ending: str) -> str:
    last = phonemes.rpartition(" ")[2]
    if ending in _SOUNDS:
        return f"{phonemes} {_SOUNDS[ending].removeprefix(last + ' ')}"  # "coolly" has one L
    if ending == "ed":
        return phonemes + (" IH0 D" if last in ("T", "D") else " T" if last in VOICELESS else " D")
    return phonemes + (" IH0 Z" if last in SIBILANTS else " S" if last in VOICELESS else " Z")
