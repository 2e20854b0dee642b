"""Lines of text to their syllable counts and readings.

A line is cut at its spaces into chunks. A chunk, with any senses that its neighbours give it, is
a key, and what a key says is worked out once.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice, pairwise

from syllabify_lsp.caches import BatchCache, Cache
from syllabify_lsp.core import NOT_ENGLISH, Tally, Word
from syllabify_lsp.speech.folding import as_written
from syllabify_lsp.speech.lexicon.dictionary import load_lexicon
from syllabify_lsp.speech.lexicon.oov_counts import load_oov_counts
from syllabify_lsp.speech.lexicon.user_words import own_counts
from syllabify_lsp.speech.marks import NO_COUNT, marks_for, tally_of
from syllabify_lsp.speech.normalize.context import in_context
from syllabify_lsp.speech.normalize.language import (
    is_doubtful,
    is_english,
    is_plainly_english,
    may_be_foreign,
)
from syllabify_lsp.speech.parts import Token
from syllabify_lsp.speech.resolver import WordResolver
from syllabify_lsp.speech.skim import NEEDS_CARE, TO_READ, Skimmer


class Phonemizer:
    """`words` is the user's own dictionary, and `weights` the path of their own pronouncer."""

    def __init__(
        self, words: Mapping[str, tuple[int, ...]] | None = None, weights: str | None = None
    ) -> None:
        self.lexicon = load_lexicon()
        self._own = own_counts(words or {})
        self._weights = weights
        self._resolver = WordResolver(self._own, weights)
        self._skim = Skimmer(self._own, self._resolver.ready_guess)
        self._may_be_foreign = Cache(may_be_foreign)
        self._marks = BatchCache(self._work_out_marks)
        self._words = BatchCache(partial(self._work_out_words, False))
        self._rough_words = BatchCache(partial(self._work_out_words, True))

    def tally(self, lines: Sequence[str]) -> list[Tally]:
        """Each line's usual count and its possible counts."""
        return self.tally_batches([lines])

    def tally_batches(self, batches: Iterable[Sequence[str]]) -> list[Tally]:
        """The same, reading each batch as it comes. The networks run once, after the last."""
        marks = list(chain.from_iterable(map(self._marked, batches)))
        pieces = "\n".join(marks).split(TO_READ)
        pieces[1::2] = self._marks(pieces[1::2])
        return list(map(Cache(tally_of).__getitem__, "".join(pieces).split("\n"))) if marks else []

    def among_neighbours(
        self, rows: Sequence[int], lines: Sequence[str], tallies: Sequence[Tally], gap: int = 1
    ) -> list[Tally]:
        """The tallies, less those of doubtful lines within `gap` rows of a foreign one."""
        tallies = list(tallies)
        if NOT_ENGLISH not in tallies:
            return tallies
        places = range(len(tallies))
        for known, beside in chain(pairwise(places), pairwise(reversed(places))):
            is_near = tallies[known] == NOT_ENGLISH and abs(rows[known] - rows[beside]) <= gap
            if is_near and is_doubtful(lines[beside], self._own):
                tallies[beside] = NOT_ENGLISH
        return tallies

    def read(self, lines: Sequence[str], *, roughly: bool = False) -> list[tuple[Word, ...]]:
        """The words that are said in each line; none in a line that is not English.

        `roughly` is quicker: a word outside the dictionary is only counted, and has any stress.
        """
        keys = [self._keys(*chunked) for chunked in self._chunked(lines, range(len(lines)))]
        words = self._rough_words if roughly else self._words
        said = iter(words(list(chain.from_iterable(keys))))
        return [
            tuple(_placed(line, islice(said, len(line_keys))))
            for line, line_keys in zip(lines, keys, strict=True)
        ]

    def warm_up(self) -> None:
        """Load the networks, words and rules that counting a long text will need."""
        from syllabify_lsp.models.pronouncer import load_pronouncer

        load_pronouncer(self._weights)
        if not (self._own or self._weights):
            self._skim.glossary = load_oov_counts().glossary
        self.tally(["The 2nd zorblax, MCMXI [1] lov'd Mr. Hmmph's", "où est la plume"])

    def forget(self) -> None:
        """Free what was kept of the words met so far."""
        for memo in self._may_be_foreign, self._marks, self._words, self._rough_words:
            memo.clear()
        self._skim.forget()
        self._resolver.forget()

    def _marked(self, lines: Sequence[str]) -> list[str]:
        """The marks of each line, with a fenced key for whatever has yet to be worked out."""
        marks = self._skim(lines)
        hard = [row for row, skimmed in enumerate(marks) if NEEDS_CARE in skimmed]
        for row, (chunks, skimmed) in zip(hard, self._chunked(lines, hard), strict=True):
            keys = self._keys(chunks, skimmed)
            pieces = [
                f"{TO_READ}{key}{TO_READ}" if NEEDS_CARE in settled or " " in key else settled
                for key, settled in zip(keys, skimmed, strict=False)
            ]
            marks[row] = "".join(pieces) if keys else NO_COUNT
        return marks

    def _chunked(
        self, lines: Sequence[str], rows: Sequence[int]
    ) -> Iterator[tuple[list[str], list[str]]]:
        """The chunks of each of those rows, and the marks that skimming gives them."""
        chunked = [lines[row].split() for row in rows]
        marks = iter(self._skim(list(chain.from_iterable(chunked))))
        return ((chunks, list(islice(marks, len(chunks)))) for chunks in chunked)

    def _keys(self, chunks: list[str], skimmed: list[str]) -> list[str]:
        """A key for each chunk; none if the line is not English."""
        cues = [place for place, marks in enumerate(skimmed) if NEEDS_CARE in marks]
        if not cues:
            return chunks
        in_doubt = not is_plainly_english(chunks) and any(
            self._may_be_foreign[chunks[place]] for place in cues
        )
        return [] if in_doubt and not is_english(chunks, self._own) else in_context(chunks, cues)

    def _tokens(self, keys: list[str]) -> list[Sequence[Token]]:
        from syllabify_lsp.speech.normalize.tokens import (
            tokens_of,  # an ordinary poem needs none of it
        )

        return [tokens_of(chunk, senses, self._own) for chunk, *senses in map(str.split, keys)]

    def _work_out_marks(self, keys: list[str]) -> list[str]:
        tokens = self._tokens(keys)
        marks = map(marks_for, self._resolver.counts(list(chain.from_iterable(tokens))))
        return ["".join(islice(marks, len(key_tokens))) for key_tokens in tokens]

    def _work_out_words(self, roughly: bool, keys: list[str]) -> list[tuple[Word, ...]]:
        tokens = self._tokens(keys)
        flat = list(chain.from_iterable(tokens))
        texts = [key[t.start : t.end] for key, ts in zip(keys, tokens, strict=True) for t in ts]
        words = (
            Word(
                text,
                token.start,
                token.end,
                tuple([r._replace(syllables=as_written(r.syllables, text)) for r in readings]),
            )
            for token, text, readings in zip(
                flat, texts, self._resolver.readings(flat, texts, roughly), strict=True
            )
        )
        return [tuple(islice(words, len(key_tokens))) for key_tokens in tokens]


def _placed(line: str, said: Iterator[tuple[Word, ...]]) -> Iterator[Word]:
    """The words of each chunk, moved to where the chunk stands in the line."""
    end = 0
    for words, chunk in zip(said, line.split(), strict=False):
        start = line.index(chunk, end)
        end = start + len(chunk)
        for word in words:
            yield Word(word.text, start + word.start, start + word.end, word.readings)
