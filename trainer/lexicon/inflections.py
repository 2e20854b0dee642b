"""The regular endings -s, -ed and -ing, in spelling and in sound."""

import re

from syllabify_lsp.speech.parts import SIBILANTS, VOICELESS

ENDINGS = ("s", "ed", "ing")


def spellings(stem: str, ending: str) -> list[str]:
    """Those that the rules allow: stress decides between "permitted" and "buffeted"."""
    if ending.startswith("'"):
        return [stem + ending]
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


def inflected(phonemes: str, ending: str) -> str:
    last = phonemes.rpartition(" ")[2]
    if ending == "ing":
        return phonemes + " IH0 NG"
    if ending == "ed":
        return phonemes + (" IH0 D" if last in ("T", "D") else " T" if last in VOICELESS else " D")
    return phonemes + (" IH0 Z" if last in SIBILANTS else " S" if last in VOICELESS else " Z")
