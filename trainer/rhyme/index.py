"""Compile the index that the rhyme finder searches."""

import re
from collections.abc import Iterator
from pathlib import Path

from syllabify_lsp.assist.rewording.grammar import SMALL_WORDS
from syllabify_lsp.assist.rhymes import index_keys
from syllabify_lsp.assist.tables import RHYME_INDEX, pack_table
from syllabify_lsp.prosody.rhyme.sounds import sounds_of
from syllabify_lsp.speech.lexicon import load_lexicon
from trainer.thesaurus import build as thesaurus
from trainer.thesaurus import wordnet

RAREST = 2.0  # Zipf: once in ten million words
# Words that WordNet leaves out, besides those that the grammar lists.
UNLISTED = (
    "alas aren't can't couldn't didn't doesn't don't else goodbye he's hey i'd i'll i'm i've isn't"
    " it's lest ne'er o'er others ought she's thine they're thyself we'll we're whence whom won't"
    " you'll you're"
)
# Names that are not of people, by their nearest hypernyms.
NAMED_KINDS = re.compile(
    r"(calendar_month|weekday|rest_day|_country|continent|national_capital|_planet)$"
)


def build(path: Path = Path(RHYME_INDEX)) -> None:
    path.write_bytes(pack_table(set(rows())))


def vocabulary() -> dict[str, float]:
    """The words worth offering, each with its Zipf frequency in the senses that are no name."""
    lexicon = load_lexicon()
    words = dict(_names())
    for (lemma, part), forms in thesaurus.lemmas().items():
        if not wordnet.is_polite(lemma):
            continue
        attested = any(s.uses for p in wordnet.PARTS for s in wordnet.common_senses(lemma, p))
        if not attested and _is_abbreviation(lemma):
            continue
        # The frequency of "lee" or "mike" is mostly that of a name, and of "ed" mostly noise.
        ceiling = 9.0 if attested else 2.8 if _is_name(lemma) or len(lemma) < 4 else 3.8
        for form in forms.values():
            if form not in wordnet.OFFENSIVE and (form == lemma or attested or not _is_name(form)):
                frequency = min(lexicon.frequency(form), lexicon.frequency(lemma) + 1, ceiling)
                words[form] = max(frequency, words.get(form, 0))
    for word in f"{UNLISTED} {' '.join(SMALL_WORDS.values())}".split():
        words.pop(word, None)
        words[re.sub(r"^i\b", "I", word)] = lexicon.frequency(word)
    for article in SMALL_WORDS["article"].split():
        del words[article]
    return {
        word: frequency
        for word, frequency in words.items()
        if frequency >= RAREST and not (word.istitle() and word.lower() in words)
    }


def _names() -> Iterator[tuple[str, float]]:
    synsets = wordnet.synsets()
    for synset in synsets.values():
        kinds = [synsets[key].lemmas[0] for symbol, key in synset.pointers if symbol[0] == "@"]
        name = synset.lemmas[0]
        frequency = load_lexicon().frequency(name.lower())
        if name.istitle() and frequency > 3.5 and any(map(NAMED_KINDS.search, kinds)):
            yield name, frequency - 1


def _is_name(word: str) -> bool:
    return any(word not in sense.synset.lemmas for sense in wordnet.senses().get((word, "n"), ()))


def _is_abbreviation(word: str) -> bool:
    syllables = len(load_lexicon().readings(word)[0].stress)
    return len(word) < 3 or syllables > len(re.findall(r"[aeiouy]|(?<=[sh])m$", word))


def rows() -> Iterator[tuple[str, str]]:
    """A row starts with a rank, so that rows sort commonest first."""
    for word, frequency in vocabulary().items():
        readings = load_lexicon().readings(word.lower())
        if _is_abbreviation(word.lower()) and len(word) > 2 and "'" not in word:
            continue
        for n, reading in enumerate(readings):
            if "1" in reading.stress:  # "to" is not to rhyme as "tuh"
                rank = round(100 * (9 - frequency + (n > 0)))
                sound = sounds_of(reading.phonemes)[0]
                for key in index_keys(sound):
                    yield key, f"{rank:03},{word},{reading.stress},{sound.onset}"
