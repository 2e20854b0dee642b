"""Compile the index that the rhyme finder searches."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import get_args

from syllabify_lsp.assist.rhyming.finder import rhyming_sounds
from syllabify_lsp.assist.rhyming.near import index_keys, rime_rows
from syllabify_lsp.container import pack_table, rhyme_index_file
from syllabify_lsp.core import AMERICAN, Accent
from syllabify_lsp.speech.accent import AccentConverter
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.word_classes import ARTICLES
from trainer.lexicon.inflections import ENDINGS, spellings
from trainer.paths import list_rows, replace_file
from trainer.thesaurus.build import CLOSED
from trainer.thesaurus.inflection import inflected_lemmas
from trainer.thesaurus.wordnet import OFFENSIVE, PARTS, WordNet

RAREST = 2.0  # Zipf: once in ten million words
_NAME_PENALTY = 1.0
# Names that are not of people, by their nearest hypernyms.
NAMED_KINDS = re.compile(
    r"(calendar_month|weekday|rest_day|_country|continent|national_capital|_planet)$"
)


def build() -> None:
    words = vocabulary(WordNet(), Lexicon())
    for accent in set(get_args(Accent)) - {"any"}:
        table = pack_table(set(rows(words, Lexicon(accent=accent))))
        replace_file(rhyme_index_file(accent), table)


def vocabulary(wordnet: WordNet, lexicon: Lexicon) -> dict[str, float]:
    """The words worth offering, each with its Zipf frequency in the senses that are no name."""
    words = dict(_names(wordnet, lexicon))
    for form, frequency in chain(_open_words(wordnet, lexicon), _added_words(lexicon)):
        words[form] = max(frequency, words.get(form, 0))
    for word in words.keys() & _listed("rare"):
        words[word] = min(words[word], RAREST)
    for word in CLOSED:
        words.pop(word, None)
        if word not in ARTICLES:
            words[re.sub(r"^i\b", "I", word)] = lexicon.frequency(word)
    return {
        word: frequency
        for word, frequency in words.items()
        if frequency >= RAREST and not (word.istitle() and word.lower() in words)
    }


def _listed(kind: str) -> list[str]:
    rows = map(str.split, list_rows("rhyme/words.txt"))
    return [word for label, *words in rows if label == kind for word in words]


def _added_words(lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    for word in _listed("-"):
        is_name = word.istitle() and "'" not in word
        yield word, lexicon.frequency(word.lower()) - (_NAME_PENALTY if is_name else 0)
    for part, endings in ("n", ["s"]), ("v", ENDINGS):
        for lemma in _listed(part):
            for form in [lemma, *(it for ending in endings for it in spellings(lemma, ending))]:
                yield form, lexicon.frequency(form)


def _open_words(wordnet: WordNet, lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    frequency = lexicon.frequency
    in_glosses = Counter(re.findall(r"[A-Za-z]+", wordnet.glosses))
    glossed = in_glosses.total()
    for (lemma, _), forms in inflected_lemmas(wordnet, lexicon).items():
        attested = any(s.uses for p in PARTS for s in wordnet.common_senses(lemma, p))
        mentions = sum(in_glosses[form] for form in set(forms.values()))
        # What little use "arrowsmith" has is as a surname, and so is most of that of "derrick".
        obscure = not (attested or mentions) and (frequency(lemma) < 3 or len(lemma) < 4)
        if obscure or _is_abbreviation(lemma, lexicon) or not wordnet.is_polite(lemma):
            continue
        ceiling = math.inf if attested else math.log10((mentions + 0.2) / glossed * 1e9)
        for form in forms.values():
            if form not in OFFENSIVE and (form == lemma or attested or not _is_name(form, wordnet)):
                yield form, min(frequency(form), frequency(lemma) + 1, ceiling)


def _names(wordnet: WordNet, lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    synsets = wordnet.synsets
    for synset in synsets.values():
        kinds = [synsets[key].lemmas[0] for symbol, key in synset.pointers if symbol[0] == "@"]
        name = synset.lemmas[0]
        frequency = lexicon.frequency(name.lower())
        is_well_known = name.istitle() and len(name) > 2 and frequency > 3.5
        if is_well_known and any(map(NAMED_KINDS.search, kinds)):
            yield name, frequency - _NAME_PENALTY


def _is_name(word: str, wordnet: WordNet) -> bool:
    return any(word not in sense.synset.lemmas for sense in wordnet.senses.get((word, "n"), ()))


def _is_abbreviation(word: str, lexicon: Lexicon) -> bool:
    if len(word) < 3:
        return word not in ("ax", "go", "ox")
    syllables = len(lexicon.readings(word)[0].stress)
    numeral = re.fullmatch("[clx]*[ivx]+", word)
    return bool(numeral) or syllables > len(re.findall(r"[aeiouy]|(?<=[sh])m$", word))


def rows(words: dict[str, float], lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """A row starts with a rank, so that rows sort commonest first."""
    convert = tuple if lexicon.accent in AMERICAN else AccentConverter(lexicon.accent).convert
    for word, frequency in words.items():
        readings = convert(lexicon.readings(word.lower()))
        for n, reading in enumerate(it for it in readings if not it.is_weak):
            if "1" in reading.stress:
                penalty = 1 if n else 0  # for a reading that is not the usual one
                rank = round(100 * (9 - frequency + penalty))
                (sound,) = rhyming_sounds(word, reading.phonemes)
                for key in index_keys(word, sound):
                    yield key, f"{rank:03},{word},{reading.stress},{sound.onset}"
                yield from rime_rows(sound)
