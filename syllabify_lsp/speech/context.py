"""What the words round a chunk show of its sense: "5 m", "the US", "a learned scholar".

A sense is a tag that the rules for the chunk itself may act on, mostly through `tables/said.tsv`.
"""

from collections.abc import Iterator, Sequence

from syllabify_lsp.speech.folding import fold
from syllabify_lsp.speech.heteronyms import part_of_speech
from syllabify_lsp.speech.table import load_table, word_class

_PUNCTUATION = "\"'()[]{}<>*_.,;:!?—–-«»"
_PAUSES = tuple(",;:!?—–")
_OPERATORS = ("-", "–", "*", "/", "x", "<", ">", "^")


def cue_words() -> frozenset[str]:
    """The words in lower case that may change their neighbours, or be changed by them."""
    letters = "bcdefghjklmnopqrstuvwxyz"  # which stand in initials and emoticons
    classes = [word_class(name) for name in ("titles", "monarchs", "suffixes")]
    return frozenset(letters).union(["th", "th'", "t'"], load_table("heteronyms"), *classes)


def in_context(chunks: Sequence[str], cues: Sequence[int]) -> list[str]:
    """Each chunk, followed by the senses that the chunks at `cues` give it, with spaces between."""
    keys = list(chunks)
    is_sum = "=" in chunks
    for place in cues:
        for target, sense in _senses(chunks, place, is_sum):
            keys[target] += " " + sense
    return keys


def _core(chunk: str) -> str:
    return fold(chunk)[0].strip(_PUNCTUATION)


def _is_number(core: str) -> bool:
    return core.lstrip("$£€¥₹₩#+~")[:1].isdigit()


def _neighbour(chunks: Sequence[str], place: int, step: int) -> str:
    """The word one step away, unless the line ends or pauses first."""
    other = place + step
    if not 0 <= other < len(chunks) or chunks[min(place, other)].endswith(_PAUSES):
        return ""
    return _core(chunks[other])


def _senses(chunks: Sequence[str], place: int, is_sum: bool) -> Iterator[tuple[int, str]]:
    core = _core(chunks[place])
    word = core.lower()
    before, after = _neighbour(chunks, place, -1), _neighbour(chunks, place, 1)
    if _is_number(core):
        yield from _round_number(chunks, place, is_sum)
        return
    if word in load_table("heteronyms"):
        earlier = [_core(chunk).lower() for chunk in chunks[max(place - 4, 0) : place]]
        if sense := part_of_speech(word, before.lower(), after.lower(), earlier):
            yield place, sense
    if word in word_class("titles"):
        if after[:1].isupper():
            yield place, "title"
        elif before[:1].isupper() or before[:1].isdigit():
            yield place, "street"
    if word in word_class("monarchs") and core[0].isupper() and after.removesuffix("'s").isupper():
        ends = not _neighbour(chunks, place + 1, 1)
        if after != "I" or ends:
            yield place + 1, "regnal"
    if word in ("th", "t") and after.lower().startswith(tuple("aeiouh")):
        yield place, "elided"
    if core.isupper():
        if before.lower() in word_class("numbered things"):
            yield place, "numbered"
        if before.lower() in word_class("determiners"):
            yield place, "named"
        beside = [_core(chunk) for chunk in chunks[max(place - 2, 0) : place + 3]]
        loud = sum(map(str.isupper, beside))
        if loud > 1 and loud > sum(map(str.islower, beside)):
            yield place, "shouted"


def _round_number(chunks: Sequence[str], place: int, is_sum: bool) -> Iterator[tuple[int, str]]:
    core = _core(chunks[place])
    before, after = _neighbour(chunks, place, -1), _neighbour(chunks, place, 1)
    if before:
        if chunks[place - 1].endswith(".") or before.lower() in word_class("short months"):
            yield place - 1, "label"
        months = word_class("months") | word_class("short months")
        if before[0].isupper() and before.lower() in months:
            yield place, "day"
    if after.lower() in word_class("short months") and after[0].isupper():
        yield place + 1, "label"
    if is_sum:
        yield place, "sum"
    if after and not chunks[place].endswith(".") and core[-1].isdigit():
        if core == "1":
            yield place + 1, "one"
        yield place + 1, "measure"
        if after.lower().replace(".", "") in ("am", "pm"):
            yield place, "clock"
        elif after.islower() and after.endswith("s") and after not in ("is", "was", "has", "as"):
            yield place, "counted"
    operator, operand = [*chunks[place + 1 : place + 3], "", ""][:2]
    if operator in _OPERATORS and _is_number(_core(operand)):
        yield place + 1, "sum operator" if is_sum else "operator"
