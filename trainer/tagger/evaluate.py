"""How often a homograph gets the right reading, by the route that a user's text takes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from syllabify_lsp.speech.phonemizer import Phonemizer
from trainer.scoring import Options, edit_distance, share_true, table_head, table_row
from trainer.tagger.wikipedia import Sentence, sentences


def homographs(options: Options) -> Iterator[str]:
    every = sentences()
    rivals = defaultdict(set)
    for sentence in every:
        rivals[sentence.word].add(sentence.phonemes)
    held_out = [sentence for sentence in every if sentence.part == "held-out"]
    yield table_head("Text", "Right reading")
    for name, alone in ("Each word alone", True), ("In its sentence", False):
        said = first_readings(Phonemizer(), held_out, alone)
        right = [
            is_nearest(phonemes, sentence.phonemes, rivals[sentence.word])
            for phonemes, sentence in zip(said, held_out, strict=True)
        ]
        yield table_row(name, share_true(right))


def first_readings(phonemizer: Phonemizer, cases: Sequence[Sentence], alone: bool) -> list[str]:
    """Empty for a homograph that is not read as a word."""
    read = phonemizer.read([case.word if alone else case.text for case in cases])
    found = []
    for case, words in zip(cases, read, strict=True):
        here = (word for word in words if alone or word.start <= case.start < word.end)
        found.append(next((word.readings[0].phonemes for word in here), ""))
    return found


def is_nearest(said: str, right: str, rivals: set[str]) -> bool:
    """Dictionaries differ in details, so a reading need only be nearer to the right one."""
    distances = {rival: _distance(_sounds(said), _sounds(rival)) for rival in rivals}
    nearest = distances.pop(right)
    return bool(said) and all(nearest < distance for distance in distances.values())


def _distance(first: list[str], second: list[str]) -> tuple[int, int]:
    """The last syllable settles a tie, as it is what parts the two readings of "document"."""
    return edit_distance(first, second), edit_distance(first[-3:], second[-3:])


def _sounds(phonemes: str) -> list[str]:
    """With the main stress as a sound of its own, and one weak vowel."""
    return re.sub("[02]", "", phonemes.replace("IH0", "AH0").replace("1", " 1 1")).split()
