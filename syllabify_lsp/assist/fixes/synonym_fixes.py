"""Edits that put a word of like meaning in a word's place."""

from itertools import islice

from syllabify_lsp.assist.fixes.trials import Excerpt
from syllabify_lsp.assist.fixes.word_fixes import neighbours
from syllabify_lsp.assist.places import Change, Fix, Place, word_at
from syllabify_lsp.assist.rhyming.search import has_stress
from syllabify_lsp.assist.synonyms import synonyms_in_line
from syllabify_lsp.engine.engine import Engine

# By the syllables that a word adds: how many are listed, and what is said of them.
_MOST_LISTED = {0: 4, -1: 2, 1: 2}
_REMARKS = {0: "", -1: " (a syllable shorter)", 1: " (a syllable longer)"}
_MOST_TRIED = 6  # of each length, since markup that forbids one word forbids most


def listed_synonyms(place: Place, excerpt: Excerpt, engine: Engine) -> list[Fix]:
    """Those that keep the count and the stress of the word at the cursor, then the others."""
    line = place.line
    (words,) = engine.phonemizer.read([line.text])
    old = word_at(words, place.offset)
    if old is None:
        return []
    stress = old.readings[0].stress
    found = synonyms_in_line(line.text, old.start, engine, *neighbours(place))
    fixes: list[Fix] = []
    for change, most in _MOST_LISTED.items():
        wanted = [
            (synonym.word, Change(line, rewording.start, rewording.end, rewording.text))
            for synonym, rewording in found
            if synonym.syllables == len(stress) + change
            and (change or len(stress) == 1 or has_stress(synonym.stress, stress.replace("2", "0")))
        ]
        safe = (
            Fix(f"Synonym for “{old.text}”: {word}{_REMARKS[change]}", edits)
            for word, rewritten in wanted[:_MOST_TRIED]
            if (edits := excerpt.rewritten([rewritten]))
        )
        fixes += islice(safe, most)
    return fixes
