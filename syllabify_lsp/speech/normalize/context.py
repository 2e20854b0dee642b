"""What the words round a chunk show of its meaning: "5 m", "the US", "Henry V".

They give it tags, on which the rules for the chunk itself and `tables/abbreviations.tsv` may act.
"""

import re
from collections.abc import Iterator, Sequence

from syllabify_lsp.speech.folding import fold
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.normalize.abbreviations import is_listed
from syllabify_lsp.speech.normalize.capitals import LONGEST_INITIALISM, is_word_in_capitals
from syllabify_lsp.speech.word_classes import (
    DETERMINERS,
    MONARCHS,
    MONTHS,
    NAMED_BY_NUMBER,
    NUMBERED_THINGS,
    SHORT_MONTHS,
    TITLES,
)

Tags = Iterator[tuple[int, str]]  # each with the index of the chunk that has it

_PUNCTUATION = "\"'()[]{}<>*_.,;:!?—–-«»"
_ELIDED = ("th", "t")
_PAUSES = tuple(",;:!?—–")
_QUOTES = tuple("\"'“”‘’′″")
_QUOTATION = 30  # chunks, within which its opening mark is looked for
_TURNS = ("180", "360", "540", "720")
_OPERATORS = ("-", "–", "*", "/", "x", "<", ">", "^")


def is_cue(lexicon: Lexicon, chunk: str) -> bool:
    """Whether the chunk may be tagged by its neighbours, or tag them."""
    core = _core(chunk)
    word = core.lower()
    if _is_number(core) or word in TITLES or word in _ELIDED:
        return True
    return (word in MONARCHS and core[0].isupper()) or _may_be_letters(lexicon, core)


def context_tags(
    lexicon: Lexicon, chunks: Sequence[str], cues: Sequence[int]
) -> dict[int, tuple[str, ...]]:
    """The tags that the chunks at `cues` give, by the index of the chunk that gets them."""
    tags: dict[int, tuple[str, ...]] = {}
    is_sum = "=" in chunks
    for index in cues:
        core = _core(chunks[index])
        if _is_number(core):
            found = [*_tag_number(chunks, index, core, is_sum)]
        else:
            found = [*_tag_word(chunks, index, core)]
            if _may_be_letters(lexicon, core):
                found += _tag_capitals(chunks, index)
        for target, tag in found:
            tags[target] = (*tags.get(target, ()), tag)
    return tags


def _may_be_letters(lexicon: Lexicon, core: str) -> bool:
    """Whether capitals may be an initialism or a numeral. "I" is none in "a book I have"."""
    if not core.isupper():
        return False
    if len(core.partition("'")[0]) > LONGEST_INITIALISM:
        return not core.strip("IVXLCDM")
    return not all(_is_only_a_word(lexicon, run) for run in re.findall(r"[\w']+", core))


def _is_only_a_word(lexicon: Lexicon, capitals: str) -> bool:
    if capitals in ("A", "I"):
        return True
    if not capitals.isalpha() or not capitals.strip("IVXLCDM") or is_listed(capitals):
        return False
    word = capitals.lower()
    return len(word) > 1 and word in lexicon and is_word_in_capitals(lexicon, word)


def _core(chunk: str) -> str:
    return (chunk if chunk.isascii() else fold(chunk)[0]).strip(_PUNCTUATION)


def _is_number(core: str) -> bool:
    return core.lstrip("$£€¥₹₩#+~")[:1].isdigit()


def _neighbour(chunks: Sequence[str], index: int, step: int) -> str:
    """The word one step away, unless the line ends or pauses first."""
    other = index + step
    if not 0 <= other < len(chunks) or chunks[min(index, other)].endswith(_PAUSES):
        return ""
    return _core(chunks[other])


def _tag_word(chunks: Sequence[str], index: int, core: str) -> Tags:
    word = core.lower()
    if word in TITLES:
        before = _neighbour(chunks, index, -1)
        if _neighbour(chunks, index, 1)[:1].isupper():
            yield index, "title"
        elif before[:1].isupper() or before[:1].isdigit():
            yield index, "street"
    elif word in MONARCHS and core[0].isupper():
        numeral = _neighbour(chunks, index, 1).removesuffix("'s")
        if numeral.isupper() and (numeral != "I" or not _neighbour(chunks, index + 1, 1)):
            yield index + 1, "regnal"
    elif word in _ELIDED and _neighbour(chunks, index, 1).lower().startswith(tuple("aeiouh")):
        yield index, "elided"


def _tag_capitals(chunks: Sequence[str], index: int) -> Tags:
    before, after = _neighbour(chunks, index, -1).lower(), _neighbour(chunks, index, 1).lower()
    if before in NUMBERED_THINGS:
        yield index, "numbered"
    if before in DETERMINERS:
        yield index, "named"
    beside = chunks[max(index - 2, 0) : index + 3]
    loud = sum(map(str.isupper, beside))
    if loud > 1 and loud > sum(map(str.islower, beside)):
        yield index, "shouted"
    elif before not in ("", "in") and (not after or after in DETERMINERS):
        yield index, "object"  # "give US a chance", but "I work in IT"


def _tag_number(chunks: Sequence[str], index: int, core: str, is_sum: bool) -> Tags:
    before, after = _neighbour(chunks, index, -1), _neighbour(chunks, index, 1)
    measures = bool(after) and not chunks[index].endswith(".") and core[-1].isdigit()
    counts = measures and after.islower() and after[-1] == "s" and len(after) > 3
    if before.lower() in SHORT_MONTHS or (before and chunks[index - 1][-1] == "." and not counts):
        yield index - 1, "label"
    if before[:1].isupper() and (before.lower() in MONTHS or before.lower() in SHORT_MONTHS):
        yield index, "day"
    if after[:1].isupper() and after.lower() in SHORT_MONTHS:
        yield index + 1, "label"
    if is_sum:
        yield index, "sum"
    if measures and (not after.isalpha() or is_listed(after)):
        yield index + 1, "one measure" if core == "1" else "measure"
        if after.lower().replace(".", "") in ("am", "pm"):
            yield index, "clock"
    if counts:
        yield index, "counted"
    if _is_name(core, before.lower(), after, counts):
        yield index, "name"
    if chunks[index].rstrip(",.;:!?)")[-1:] in _QUOTES:
        if any(chunk[0] in _QUOTES for chunk in chunks[max(index - _QUOTATION, 0) : index]):
            yield index, "quoted"
        elif before.lower() in DETERMINERS:
            yield index, "modifier"
    sign = index + 2 if measures and is_listed(after) and after.isalpha() else index + 1  # 9 am - 5
    operator, operand = [*chunks[sign : sign + 2], "", ""][:2]
    if operator in _OPERATORS and _is_number(_core(operand)):
        yield sign, "sum operator" if is_sum else "operator"


def _is_name(number: str, before: str, after: str, counts: bool) -> bool:
    """Whether a number is said in halves: "flight 815", "on the 405", "a 360 turn"."""
    if before in NUMBERED_THINGS or before in NAMED_BY_NUMBER:
        return True
    return before in DETERMINERS and not counts and (not after or number in _TURNS)
