"""What the words round a chunk show of its meaning: "5 m", "the US", "a learned scholar".

They give it tags, on which the rules for the chunk itself and `tables/abbreviations.tsv` may act.
"""

from collections.abc import Iterator, Sequence

from syllabify_lsp.speech.folding import fold
from syllabify_lsp.speech.normalize.abbreviations import is_listed
from syllabify_lsp.speech.normalize.capitals import LONGEST_INITIALISM
from syllabify_lsp.speech.normalize.heteronyms import part_of_speech
from syllabify_lsp.speech.table import load_table
from syllabify_lsp.speech.word_classes import (
    DETERMINERS,
    MONARCHS,
    MONTHS,
    NUMBERED_THINGS,
    SHORT_MONTHS,
    SUFFIXES,
    TITLES,
)

Tags = Iterator[tuple[int, str]]  # each with the place of the chunk that has it

_PUNCTUATION = "\"'()[]{}<>*_.,;:!?—–-«»"
_PAUSES = tuple(",;:!?—–")
_OPERATORS = ("-", "–", "*", "/", "x", "<", ">", "^")


def cue_words() -> frozenset[str]:
    """The words in lower case that may change their neighbours, or be changed by them."""
    letters = "bcdefghjklmnopqrstuvwxyz"  # which stand in initials and emoticons
    return frozenset(letters).union(
        ["th", "th'", "t'"], load_table("heteronyms"), TITLES, MONARCHS, SUFFIXES
    )


def in_context(chunks: Sequence[str], cues: Sequence[int]) -> list[str]:
    """Each chunk, followed by the tags that the chunks at `cues` give it, with spaces between."""
    keys = list(chunks)
    is_sum = "=" in chunks
    for place in cues:
        core = _core(chunks[place])
        if _is_number(core):
            tags = _tag_number(chunks, place, core, is_sum)
        else:
            tags = _tag_word(chunks, place, core)
        for target, tag in tags:
            keys[target] += " " + tag
    return keys


def _core(chunk: str) -> str:
    return (chunk if chunk.isascii() else fold(chunk)[0]).strip(_PUNCTUATION)


def _is_number(core: str) -> bool:
    return core.lstrip("$£€¥₹₩#+~")[:1].isdigit()


def _neighbour(chunks: Sequence[str], place: int, step: int) -> str:
    """The word one step away, unless the line ends or pauses first."""
    other = place + step
    if not 0 <= other < len(chunks) or chunks[min(place, other)].endswith(_PAUSES):
        return ""
    return _core(chunks[other])


def _tag_word(chunks: Sequence[str], place: int, core: str) -> Tags:
    word = core.lower()
    if word in load_table("heteronyms"):
        before, after = _neighbour(chunks, place, -1), _neighbour(chunks, place, 1)
        earlier = [_core(chunk).lower() for chunk in chunks[max(place - 4, 0) : place]]
        if tag := part_of_speech(word, before.lower(), after.lower(), earlier):
            yield place, tag
    elif word in TITLES:
        before = _neighbour(chunks, place, -1)
        if _neighbour(chunks, place, 1)[:1].isupper():
            yield place, "title"
        elif before[:1].isupper() or before[:1].isdigit():
            yield place, "street"
    elif word in MONARCHS and core[0].isupper():
        numeral = _neighbour(chunks, place, 1).removesuffix("'s")
        if numeral.isupper() and (numeral != "I" or not _neighbour(chunks, place + 1, 1)):
            yield place + 1, "regnal"
    elif word in ("th", "t") and _neighbour(chunks, place, 1).lower().startswith(tuple("aeiouh")):
        yield place, "elided"
    # Only short words and numerals in capitals can be anything but a word.
    if core.isupper() and (
        len(core.partition("'")[0]) <= LONGEST_INITIALISM or not core.strip("IVXLCDM")
    ):
        yield from _tag_capitals(chunks, place)


def _tag_capitals(chunks: Sequence[str], place: int) -> Tags:
    before, after = _neighbour(chunks, place, -1).lower(), _neighbour(chunks, place, 1).lower()
    if before in NUMBERED_THINGS:
        yield place, "numbered"
    if before in DETERMINERS:
        yield place, "named"
    beside = chunks[max(place - 2, 0) : place + 3]
    loud = sum(map(str.isupper, beside))
    if loud > 1 and loud > sum(map(str.islower, beside)):
        yield place, "shouted"
    elif before not in ("", "in") and (not after or after in DETERMINERS):
        yield place, "object"  # "give US a chance", but "I work in IT"


def _tag_number(chunks: Sequence[str], place: int, core: str, is_sum: bool) -> Tags:
    before, after = _neighbour(chunks, place, -1), _neighbour(chunks, place, 1)
    measures = bool(after) and not chunks[place].endswith(".") and core[-1].isdigit()
    counts = measures and after.islower() and after[-1] == "s" and len(after) > 3
    if before.lower() in SHORT_MONTHS or (before and chunks[place - 1][-1] == "." and not counts):
        yield place - 1, "label"
    if before[:1].isupper() and (before.lower() in MONTHS or before.lower() in SHORT_MONTHS):
        yield place, "day"
    if after[:1].isupper() and after.lower() in SHORT_MONTHS:
        yield place + 1, "label"
    if is_sum:
        yield place, "sum"
    if measures and (not after.isalpha() or is_listed(after)):
        yield place + 1, "one measure" if core == "1" else "measure"
        if after.lower().replace(".", "") in ("am", "pm"):
            yield place, "clock"
    if counts:
        yield place, "counted"
    operator, operand = [*chunks[place + 1 : place + 3], "", ""][:2]
    if operator in _OPERATORS and _is_number(_core(operand)):
        yield place + 1, "sum operator" if is_sum else "operator"
