"""Lines of text to their syllable counts and readings.

A line is cut at its spaces into chunks, and its context tags some of them. The rules turn a chunk
and its tags into tokens, whose words the resolver looks up or guesses.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from syllabify_lsp.caches import BatchCache, Cache
from syllabify_lsp.core import AMERICAN, NOT_ENGLISH, Counts, Reading, Tally, Word
from syllabify_lsp.speech.fast_path import FastPath
from syllabify_lsp.speech.folding import as_written, fold, plain_spelling
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.lexicon.user_words import Entries, own_words
from syllabify_lsp.speech.normalize.context import context_tags, is_cue
from syllabify_lsp.speech.normalize.homographs import (
    HOMOGRAPHS,
    count_depends_on_sense,
    has_homograph,
)
from syllabify_lsp.speech.normalize.language import (
    is_doubtful,
    is_english,
    is_plainly_english,
    may_be_foreign,
)
from syllabify_lsp.speech.normalize.songs import sung_words, with_g_restored
from syllabify_lsp.speech.parts import Token
from syllabify_lsp.speech.resolver import WordResolver
from syllabify_lsp.speech.restress import as_accented, marks_stress

if TYPE_CHECKING:
    from syllabify_lsp.speech.accent import AccentConverter
    from syllabify_lsp.speech.senses import SenseChooser
    from syllabify_lsp.speech.tagging import Tagger

Tagged = tuple[str, tuple[str, ...]]  # a chunk and its tags
LineTags = dict[int, tuple[str, ...]] | None  # by the index of the chunk; None if it is not English
_MOST_CHUNKS = 1 << 14  # in each cache
_MOST_LINES = 1 << 11


class Phonemizer:
    """`words` is the user's own dictionary, and `weights` the path of their own pronouncer."""

    def __init__(
        self,
        words: Entries | None = None,
        weights: str | None = None,
        lexicon: Lexicon | None = None,
    ) -> None:
        self.lexicon = lexicon or Lexicon()
        self._own = own_words(self.lexicon, words or {})
        self._resolver = WordResolver(self.lexicon, self._own, weights)
        self._is_cue = Cache(partial(is_cue, self.lexicon), _MOST_CHUNKS)
        self._may_be_foreign = Cache(partial(may_be_foreign, self.lexicon), _MOST_CHUNKS)
        self._has_homograph = Cache(has_homograph, _MOST_CHUNKS)
        self._needs_sense = Cache(partial(count_depends_on_sense, self.lexicon), _MOST_CHUNKS)
        self._senses = BatchCache(self._choose_senses, _MOST_LINES)
        self._counts = BatchCache(self._count_chunks, _MOST_CHUNKS)
        self._words = BatchCache(partial(self._read_chunks, False), _MOST_CHUNKS)
        self._rough_words = BatchCache(partial(self._read_chunks, True), _MOST_CHUNKS)

    @cached_property
    def tagger(self) -> "Tagger":
        from syllabify_lsp.speech.tagging import Tagger

        return Tagger()

    @cached_property
    def _sense_chooser(self) -> "SenseChooser":
        from syllabify_lsp.speech.senses import SenseChooser

        return SenseChooser(self.tagger)

    @cached_property
    def _fast_path(self) -> FastPath:
        return FastPath(self._resolver.listed_counts, self._own, self._is_sung)

    def _is_sung(self, text: str) -> bool:
        return "-" in text and any(sung_words(self.lexicon, text, self._own))

    @cached_property
    def _converter(self) -> "AccentConverter":
        from syllabify_lsp.speech.accent import AccentConverter

        return AccentConverter(self.lexicon.accent)

    def tally(self, lines: Sequence[str]) -> list[Tally]:
        """Each line's usual count and its possible counts."""
        sums, tallies = self._fast_path.sums(lines), self._fast_path.tallies
        others = [line for line, total in zip(lines, sums, strict=True) if total < 0]
        by_rules = iter(self._tally_by_rules(others) if others else ())
        return [next(by_rules) if total < 0 else tallies[total] for total in sums]

    def among_neighbours(
        self, rows: Sequence[int], lines: Sequence[str], tallies: Sequence[Tally], gap: int = 1
    ) -> list[Tally]:
        """The tallies, less those of doubtful lines within `gap` rows of a foreign one."""
        tallies = list(tallies)
        foreign = [index for index, tally in enumerate(tallies) if not tally.mask]
        while foreign:
            known = foreign.pop()
            for beside in range(max(known - 1, 0), min(known + 2, len(lines))):
                is_near = tallies[beside].mask and abs(rows[known] - rows[beside]) <= gap
                if is_near and is_doubtful(self.lexicon, lines[beside], self._own):
                    tallies[beside] = NOT_ENGLISH
                    foreign.append(beside)
        return tallies

    def read(self, lines: Sequence[str], *, roughly: bool = False) -> list[tuple[Word, ...]]:
        """The words that are said in each line; none in a line that is not English.

        `roughly` is quicker: a word that needs the pronouncer is only counted, and has any stress.
        """
        chunked = [line.split() for line in lines]
        every = [range(len(chunks)) for chunks in chunked]
        line_tags = self._tag_lines(chunked, every, self._has_homograph)
        tagged = list(map(_tagged, chunked, line_tags))
        cache = self._rough_words if roughly else self._words
        words = iter(cache(list(chain.from_iterable(tagged))))
        return [
            tuple(_placed(line, islice(words, len(chunks))))
            for line, chunks in zip(lines, tagged, strict=True)
        ]

    def warm_up(self) -> None:
        """Load the tables, rules and networks that counting may need, so that no line waits."""
        _ = self._resolver.guesser.predictor.pronouncer  # which only doubtful words load
        self.tally(["The 2nd zorblax, MCMXI [1] learned lov'd Mr. Hmmph's", "où est la plume"])

    def _tag_lines(
        self,
        chunked: Sequence[list[str]],
        among: Sequence[Sequence[int]],
        needs_tagger: Mapping[str, bool],
    ) -> list[LineTags]:
        """Of each line, only the chunks `among` may be cues, foreign, or in need of the tagger."""
        line_tags = list(map(self._context_tags, chunked, among))
        doubtful = [
            (tuple(chunks), tags)
            for chunks, indexes, tags in zip(chunked, among, line_tags, strict=True)
            if tags is not None and any(needs_tagger[chunks[index]] for index in indexes)
        ]
        chosen = self._senses([chunks for chunks, _ in doubtful])
        for (_, tags), senses in zip(doubtful, chosen, strict=True):
            for index, sense in senses:
                tags[index] = (*tags.get(index, ()), sense)
        return line_tags

    def _choose_senses(self, lines: list[tuple[str, ...]]) -> list[list[tuple[int, str]]]:
        return self._sense_chooser.choose(lines)

    def _context_tags(self, chunks: list[str], among: Sequence[int]) -> LineTags:
        if not is_plainly_english(chunks):
            in_doubt = [index for index in among if self._may_be_foreign[chunks[index]]]
            if in_doubt:
                words = [c.replace("-", "") if self._is_sung(c) else c for c in chunks]
                if not is_english(self.lexicon, words, self._own):
                    return None
        cues = [index for index in among if self._is_cue[chunks[index]]]
        return context_tags(self.lexicon, chunks, cues) if cues else {}

    def _tally_by_rules(self, lines: Sequence[str]) -> list[Tally]:
        """The plain chunks of each line are added up, and the networks run once for the rest."""
        chunked = [line.split() for line in lines]
        distinct = list(set(chain.from_iterable(chunked)))
        sum_of = dict(zip(distinct, self._fast_path.sums(distinct), strict=True))
        line_sums = [[sum_of[chunk] for chunk in chunks] for chunks in chunked]
        not_plain = [[index for index, total in enumerate(sums) if total < 0] for sums in line_sums]
        line_tags = self._tag_lines(chunked, not_plain, self._needs_sense)
        tallies: list[Tally] = []
        rows: list[int] = []
        pending: list[Tagged] = []
        for row, (chunks, sums, tags) in enumerate(zip(chunked, line_sums, line_tags, strict=True)):
            if tags is None:
                tallies.append(NOT_ENGLISH)
                continue
            for index in {*not_plain[row], *tags}:
                rows.append(row)
                pending.append((chunks[index], tags.get(index, ())))
                sums[index] = 0
            tallies.append(self._fast_path.tallies[sum(sums)])
        for row, tokens in zip(rows, self._counts(pending), strict=True):
            for counts in tokens:
                tallies[row] = tallies[row].plus(counts)
        return tallies

    def _tokenize(self, chunks: list[Tagged]) -> list[list[Token]]:
        from syllabify_lsp.speech.normalize.tokens import tokenize  # plain words need no rules

        return [tokenize(self.lexicon, chunk, tags, self._own) for chunk, tags in chunks]

    def _count_chunks(self, chunks: list[Tagged]) -> list[tuple[Counts, ...]]:
        tokenized = self._tokenize(chunks)
        counts = iter(self._resolver.counts(list(chain.from_iterable(tokenized))))
        return [tuple(islice(counts, len(tokens))) for tokens in tokenized]

    def _read_chunks(self, roughly: bool, chunks: list[Tagged]) -> list[tuple[Word, ...]]:
        tokenized = self._tokenize(chunks)
        tokens = list(chain.from_iterable(tokenized))
        texts = [
            chunk[token.start : token.end]
            for (chunk, _), own_tokens in zip(chunks, tokenized, strict=True)
            for token in own_tokens
        ]
        words = map(self._word, texts, tokens, self._resolver.readings(tokens, texts, roughly))
        if self.lexicon.accent not in AMERICAN:
            words = map(self._converter.convert_word, words)
        return [tuple(islice(words, len(own_tokens))) for own_tokens in tokenized]

    def _word(self, text: str, token: Token, readings: Sequence[Reading]) -> Word:
        readings = with_g_restored(self.lexicon, plain_spelling(text).replace("-", ""), readings)
        written = [_spelled_as(text, reading) for reading in readings]
        if not text.isascii() and marks_stress(self.lexicon, fold(text)[0]):
            return Word(text, token.start, token.end, tuple(as_accented(written)), True)
        is_listed = any(own.syllables[1:] or own.phonemes for own in token.own)
        is_shifting = text.lower() in HOMOGRAPHS and len(written[0].stress) > 1
        return Word(text, token.start, token.end, tuple(written), is_listed or is_shifting)


def _spelled_as(text: str, reading: Reading) -> Reading:
    syllables = as_written(reading.syllables, text)
    return reading if syllables is reading.syllables else reading._replace(syllables=syllables)


def _tagged(chunks: list[str], tags: LineTags) -> list[Tagged]:
    if tags is None:
        return []
    return [(chunk, tags.get(index, ())) for index, chunk in enumerate(chunks)]


def _placed(line: str, said: Iterator[tuple[Word, ...]]) -> Iterator[Word]:
    """The words of each chunk, moved to where the chunk stands in the line."""
    end = 0
    for words, chunk in zip(said, line.split(), strict=False):
        start = line.index(chunk, end)
        end = start + len(chunk)
        for text, first, last, readings, has_fixed_stress in words:
            yield Word(text, start + first, start + last, readings, has_fixed_stress)
