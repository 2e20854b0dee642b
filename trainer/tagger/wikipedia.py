"""Wikipedia's homograph sentences, labelled by Gorman, Mazovetskiy and Nikolaev."""

import csv
import re
import zlib
from pathlib import Path
from typing import NamedTuple

from syllabify_lsp.speech.ipa import CONSONANTS, VOWELS
from syllabify_lsp.speech.normalize.homographs import senses_of
from syllabify_lsp.speech.tagging import token_matches
from trainer.corpora import locate

REPOSITORY = "google-research-datasets/WikipediaHomographData"
_VOWELS = {ipa: name for name, ipa in VOWELS.items()} | {"ə": "AH", "ɚ": "ER"}
_CONSONANTS = {ipa: name for name, ipa in CONSONANTS.items()} | {"ʧ": "CH", "ʤ": "JH"}
_STRESS_MARKS = {"'": "1", "ˌ": "2"}
_MISPRINTS = {"tear_nou": "'tɪɹ", "abuses_vrb": "ə'bjuːzəz", "moderate_vrb": "'mɑːdɚˌeɪt"}


class Sentence(NamedTuple):
    text: str
    start: int  # of the homograph, in code points
    word: str
    phonemes: str  # of the right reading

    @property
    def part(self) -> str:
        tenth = zlib.crc32(self.text.encode()) % 10
        return {0: "held-out", 1: "development"}.get(tenth, "train")

    @property
    def place(self) -> int:
        """Of the homograph among the tagger's tokens."""
        return sum(match.end() <= self.start for match in token_matches(self.text))

    @property
    def sense(self) -> int:
        """The number of the homograph's sense in our table."""
        senses = enumerate(senses_of(self.word))
        return max((n for n, it in senses if re.search(it.sounds, self.phonemes)), default=0)


def sentences() -> list[Sentence]:
    folder = locate(f"{REPOSITORY}/data")
    said = {row["wordid"]: row["pronunciation"] for row in _rows(folder / "wordids.tsv")}
    phonemes = {name: _arpabet(ipa) for name, ipa in (said | _MISPRINTS).items()}
    found = []
    for file in sorted(folder.glob("train/*.tsv")):
        for row in _rows(file):
            text = row["sentence"]
            start = len(text.encode()[: int(row["start"])].decode())
            found.append(Sentence(text, start, row["homograph"], phonemes[row["wordid"]]))
    return found


def _rows(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8") as rows:
        return list(csv.DictReader(rows, delimiter="\t"))


def _arpabet(ipa: str) -> str:
    phonemes, stress = [], "0"
    for symbol in re.findall("[aeoɔ][ɪʊ]|[^ː01]", ipa):
        if symbol in _STRESS_MARKS:
            stress = _STRESS_MARKS[symbol]
        elif symbol in _VOWELS:
            phonemes.append(_VOWELS[symbol] + stress)
            stress = "0"
        else:
            phonemes.append(_CONSONANTS.get(symbol, symbol.upper()))
    return " ".join(phonemes)
