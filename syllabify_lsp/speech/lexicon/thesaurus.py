"""What the compiled thesaurus knows of words, and of pairs of words."""

from typing import NamedTuple

from syllabify_lsp.caches import Cache
from syllabify_lsp.container import THESAURUS, Table
from syllabify_lsp.speech.tagging import Tagger

SET_PHRASE = "set"
PLAIN_SYNONYM = 0.73  # the least score of one that a fix may put in


class Usage(NamedTuple):
    """A word as one part of speech."""

    tag: str
    share: float  # of the word's uses
    lemma: str
    synonyms: tuple[tuple[str, float], ...]  # inflected alike, each with how well it would do


class Variant(NamedTuple):
    """Another way to say a phrase, and where it will do, as `variants.tsv` explains."""

    words: str
    score: float
    tags: str  # of the phrase's first word
    before: str
    after: str


class Thesaurus:
    def __init__(self, tagger: Tagger | None = None) -> None:
        self.tagger = tagger or Tagger()  # which says what a word's usage is in a line
        self._table = Table(THESAURUS)
        self.usages = Cache(self._usages, 4096).__getitem__

    def _usages(self, word: str) -> tuple[Usage, ...]:
        if not word.replace("'", "").isalpha():  # the table's other keys have signs or spaces
            return ()
        found = []
        for row in sorted(self._table.look_up(word)):
            tag, share, lemma, *rest = row.split()
            found.append(Usage(tag, float(share), lemma, _scored(rest)))
        return tuple(found)

    def related(self, word: str, tag: str) -> tuple[tuple[str, float], ...]:
        """More words of like meaning than a usage has, and looser ones."""
        return _scored(" ".join(self._table.look_up(f"~{word} {tag}")).split())

    def inflected(self, word: str, tag: str, wanted: str) -> list[str]:
        """A verb's other form, if it has one: ("falls", "verbs", "ing") gives "falling"."""
        lemmas = [usage.lemma for usage in self.usages(word) if usage.tag == tag]
        return [form for lemma in lemmas for form in self._table.look_up(f"{lemma}+{wanted}")]

    def variants(self, phrase: str) -> list[Variant]:
        rows = [row.split(",") for row in sorted(self._table.look_up(f">{phrase}"))]
        return [Variant(words, float(score), *context) for words, score, *context in rows]

    def is_set_phrase(self, first: str, second: str) -> bool:
        """Whether two words make one term, or part of one: "ice cream", "gave up"."""
        return SET_PHRASE in self._table.look_up(f"{first} {second}")


def _scored(fields: list[str]) -> tuple[tuple[str, float], ...]:
    words = [field.replace("_", " ") for field in fields[::2]]
    return tuple(zip(words, map(float, fields[1::2]), strict=True))
