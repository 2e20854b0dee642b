"""Words whose count depends on their part of speech: "he learned it", "a learned scholar"."""

from collections.abc import Sequence

from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.parts import Verbalizations
from syllabify_lsp.speech.table import load_table
from syllabify_lsp.speech.word_classes import (
    AUXILIARIES,
    COPULAS,
    DETERMINERS,
    OBJECTS,
    PARTICLES,
    SUBJECTS,
)

HETERONYMS = load_table("heteronyms")
_TAGS = ("verb", "predicate", "nominal")  # the columns of `heteronyms.tsv`


def verbalize_heteronym(lexicon: Lexicon, word: str, tags: Sequence[str]) -> Verbalizations:
    """The word's readings with the one for its tag first; none if it is no heteronym."""
    counts = HETERONYMS.get(word, "").split()
    for tag, count in zip(_TAGS, map(int, counts), strict=False):
        if tag in tags:
            readings = lexicon.readings(word)
            return ((tuple(sorted(readings, key=lambda r: len(r.stress) != count)),),)
    return ()


def part_of_speech(word: str, before: str, after: str, earlier: Sequence[str]) -> str:
    """A tag, or nothing where the neighbours do not tell. `earlier` is the last few words."""
    possessive = before.endswith("'s") and before[:-2] not in SUBJECTS
    if word == "sake":
        idiom = "for" in earlier[:-1] or possessive or before.endswith("s'") or after == "of"
        return "verb" if idiom else "nominal" if earlier or after else ""
    if before in DETERMINERS or possessive:
        return "nominal"
    if before in SUBJECTS or before in AUXILIARIES:
        return "verb"
    if before in COPULAS or after in PARTICLES:
        return "predicate"
    if after in DETERMINERS or after in OBJECTS or after[:1].isdigit():
        return "verb"
    opens_phrase = not before or before in PARTICLES
    return "nominal" if after and opens_phrase else ""
