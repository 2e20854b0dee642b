"""Tags from spaCy's `en_core_web_md`, for verse, Wikipedia's sentences and WordNet's examples.

The teacher sees whole stanzas in modern spelling. The tagger learns from their lines as written.
"""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.tagging import tokens_of
from syllabify_lsp.speech.word_classes import CLOSED_TAGS
from trainer import corpora
from trainer.paths import CHECKPOINTS
from trainer.stress.unlabelled import poems_in, unseen
from trainer.tagger import wikipedia
from trainer.thesaurus.wordnet import WordNet

MODEL = "en_core_web_md"
LABELS = CHECKPOINTS / "parts-of-speech.json"

_TAGS = {
    "NN": "noun", "NNS": "nouns", "NNP": "name", "NNPS": "name", "FW": "noun", "JJ": "adjective",
    "AFX": "adjective", "JJR": "comparative", "JJS": "superlative", "RB": "adverb", "RBR": "adverb",
    "RBS": "adverb", "VB": "verb", "VBP": "verb", "VBZ": "verbs", "VBD": "past",
    "VBN": "participle", "VBG": "ing", "MD": "modal", "TO": "to", "DT": "determiner",
    "PDT": "determiner", "PRP$": "determiner", "WP$": "determiner", "CD": "determiner",
    "POS": "determiner", "PRP": "object", "WP": "subject", "EX": "subject", "IN": "preposition",
    "RP": "preposition", "CC": "conjunction", "WDT": "conjunction", "WRB": "conjunction",
    "UH": "conjunction",
}  # fmt: skip
_MODERN = {
    "thou": "you", "thee": "you", "ye": "you", "thy": "your", "thine": "your", "hath": "has",
    "thyself": "yourself", "hast": "have", "hadst": "had", "doth": "does", "dost": "do",
    "didst": "did", "shalt": "shall", "wilt": "will", "canst": "can", "wert": "were",
    "wast": "were", "tis": "it's", "twas": "it's", "twill": "it'll", "o'er": "over", "th": "the",
    "e'er": "ever", "ne'er": "never", "e'en": "even", "oft": "often", "ere": "before", "o": "oh",
    "yon": "that", "tho": "though", "thro": "through", "neath": "beneath", "cannot": "can't",
}  # fmt: skip
_CLITIC = r"(?i)(?<=\w)(?=n't$|'(?:s|m|d|re|ve|ll)$)"
_NAME_BELOW = 2.5  # the Zipf frequency under which a line's first word keeps its capital


class Labelled(NamedTuple):
    tokens: list[str]
    tags: list[str]


def labelled_lines() -> dict[str, list[Labelled]]:
    """By their source. They are kept in LABELS, since labelling takes minutes and needs spaCy."""
    if not LABELS.exists():
        teacher = _Teacher()
        labels = {name: list(teacher.label(texts)) for name, texts in _texts().items()}
        LABELS.parent.mkdir(exist_ok=True)
        LABELS.write_text(json.dumps(labels))
    saved = json.loads(LABELS.read_text())
    return {name: [Labelled(*line) for line in lines] for name, lines in saved.items()}


def _texts() -> dict[str, list[corpora.Poem]]:
    free_verse = map(poems_in, corpora.books(corpora.FREE_VERSE_BOOKS.values()))
    glosses = {sense.synset.gloss for senses in WordNet().senses.values() for sense in senses}
    examples = [text for gloss in sorted(glosses) for text in re.findall('"([^"]+)"', gloss)]
    return {
        "verse": [*unseen(poems_in), *chain.from_iterable(free_verse)],
        "wikipedia": [[sentence.text] for sentence in wikipedia.sentences()],
        "wordnet": [[example] for example in examples],
    }


class _Teacher:
    def __init__(self) -> None:
        try:
            import spacy

            self._spacy = spacy.load(MODEL, exclude=["ner", "lemmatizer", "attribute_ruler"])
        except (ImportError, OSError):
            raise SyllabifyError(f"{LABELS}: missing; install spaCy and {MODEL}") from None
        self._lexicon = Lexicon()

    def label(self, texts: Sequence[corpora.Poem]) -> Iterator[Labelled]:
        from spacy.tokens import Doc

        tokenized = [[tokens for line in text if (tokens := tokens_of(line))] for text in texts]
        shown = [self._shown(lines) for lines in tokenized]
        documents = (Doc(self._spacy.vocab, list(chain.from_iterable(words))) for words in shown)
        parsed = self._spacy.pipe(documents, batch_size=32)
        for lines, words, document in zip(tokenized, shown, parsed, strict=True):
            pieces = iter(document)
            tags = (_tag_of_word(list(islice(pieces, len(word)))) for word in words)
            yield from (Labelled(line, list(islice(tags, len(line)))) for line in lines)

    def _shown(self, lines: list[list[str]]) -> list[list[str]]:
        """Each token as the teacher knows it, in pieces: ["do", "n't"]."""
        words: list[str] = []
        for line in lines:
            first = next((token for token in line if token.isalpha()), "")
            is_common = self._lexicon.frequency(first.lower()) >= _NAME_BELOW
            runs_on = bool(words) and words[-1] not in ".!?" and is_common and first != "I"
            for token in line:
                word = token.lower() if runs_on and token is first else token
                words.append(self._modern(word, words[-1] if words else ""))
        return [re.split(_CLITIC, word, maxsplit=1) for word in words]

    def _modern(self, word: str, before: str) -> str:
        lower = word.lower()
        if lower in _MODERN:
            return _MODERN[lower]
        if lower == "art" and before == "you":
            return "are"
        if lower.endswith("'d") and lower[:-2] not in CLOSED_TAGS["subject"]:
            return word[:-2] + "ed"
        if self._lexicon.frequency(lower) < _NAME_BELOW and lower.endswith(("eth", "'st")):
            stems = [lower[:-3] + "e", lower[:-3]]
            return max(stems, key=self._lexicon.frequency) + ("s" if lower[-1] == "h" else "")
        return word


def _tag_of_word(pieces: list[Any]) -> str:
    """A contraction has the tag of its verb, and a possessive is a determiner."""
    token = pieces[0] if pieces[-1].lower_ == "n't" else pieces[-1]
    word, tag = token.lower_, _TAGS.get(token.tag_, "mark")
    if not any(map(str.isalnum, word)):
        return "mark"
    if word in CLOSED_TAGS["article"]:
        return "article"
    if token.tag_.startswith("VB"):
        if word in CLOSED_TAGS["be"] or word in ("'s", "'m", "'re"):
            return "be"
        if word in CLOSED_TAGS["have"] or word in ("'ve", "'d"):
            return "have"
        return "modal" if word in CLOSED_TAGS["modal"] and token.dep_ == "aux" else tag
    is_pronoun = word in CLOSED_TAGS["subject"] or word in CLOSED_TAGS["object"]
    if is_pronoun and token.dep_.startswith("nsubj") and tag != "conjunction":
        return "subject"
    if is_pronoun and token.dep_ in ("dobj", "pobj", "attr") and tag != "conjunction":
        return "object"
    if tag == "object" and word in CLOSED_TAGS["subject"] - CLOSED_TAGS["object"]:
        return "subject"
    return "conjunction" if token.dep_ == "mark" else tag
