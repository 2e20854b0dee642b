"""A chunk of text, which has no spaces, to the tokens that are said in it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from syllabify_lsp.speech.clitics import with_clitic
from syllabify_lsp.speech.folding import fold, unaccented
from syllabify_lsp.speech.lexicon import load_lexicon
from syllabify_lsp.speech.listed import listed_ways
from syllabify_lsp.speech.parts import Token, Ways, in_turn, said, settled, spelled
from syllabify_lsp.speech.quantities import quantity_ways
from syllabify_lsp.speech.table import word_class
from syllabify_lsp.speech.words import word_ways

Counts = Mapping[str, tuple[int, ...]]

_OPENERS = "\"'([{<*_~¡¿«‹—–"
_CLOSERS = "\"')]}>*_~!?,;:»›—–"
_EMOTICON = (
    r"[>O]?[:;=]['-^o]?[DPpOoSsXxbc3|/\\()\[\]*$@]+|[xX8B]-?[D)]+|D[:;]|</?3+|\\[om]/"
    r"|\(?(?:[oOTuUxX0^>=@;*-](?:_+|[.w])[oO0^<=@;*-]|[TuUxX]_+[TuUxX])\)?|:[a-z0-9_+-]+:"
)
_ELIDED = {"th'": ("DH", "the"), "t'": ("T", "to")}


@cache
def _scanner() -> re.Pattern[str]:
    letter = "[A-Za-z]"
    return re.compile(
        rf"""(?<=[^\s(\[])\[\d+\]  # a footnote
        | (?P<elided>(?<!{letter})[Tt][Hh]?'(?=[aeiouAEIOU]|[Hh][aeiou]|$))
        | (?P<initials>(?:{letter}\.)++{letter}(?![A-Za-z\d'])\.?|(?:{letter}\.){{2,}})(?P<s>'?s\b)?
        | (?P<word>'?{letter}(?:[A-Za-z\d]|'(?={letter})|(?<=\d)\.(?=\d))*+'?)
        | (?P<currency>[$£€¥₹₩])?(?P<figures>(?:(?<![\w.])\.)?\d++(?:[,.:/–-]\d++)*+)
          (?P<ending>[AaPp]\.[Mm]\b\.?|°[CF]\b|'[sS]\b|{letter}++(?:/[hs]\b)?|[%°¢$£€¥])?
        | (?P<symbol>[=!<>]=(?!=)|&&|\+\+(?!\+)|://|[=+#@&%$]{{2,}}|[=-]>|<[=-]|\S)""",
        re.VERBOSE,
    )


def tokens_of(chunk: str, senses: Sequence[str], own: Counts) -> tuple[Token, ...]:
    """`senses` are what the chunks round this one show, and `own` is the user's dictionary."""
    text, offsets = fold(chunk)
    tokens = _whole_chunk(text, senses, own)
    if tokens is None:
        tokens = _scan(text, senses, own)
    if chunk.isascii():
        return tuple(tokens)
    # A token may end inside what one character folded to, as with the ligature in "ﬁ".
    ends = [max(offsets[token.end], offsets[token.end - 1] + 1) for token in tokens]
    starts = [max(offsets[token.start], end) for token, end in zip(tokens, [0, *ends], strict=False)]
    spans = zip(tokens, starts, ends, strict=True)
    return tuple([token._replace(start=a, end=b) for token, a, b in spans if a < b])


def _whole_chunk(text: str, senses: Sequence[str], own: Counts) -> list[Token] | None:
    """The one token of a name with punctuation in it, such as Node.js; none for an emoticon."""
    if text.isalpha() and len(text) > 3:
        return None
    start = len(text) - len(text.lstrip(_OPENERS))
    dotted = text[start:].rstrip(_CLOSERS)
    for core in dict.fromkeys([dotted, dotted.rstrip(_CLOSERS + ".")]):
        if core.isalpha() or not core:
            continue
        end = start + len(core)
        if counts := own.get(unaccented(core)):
            tokens = _scan(core, senses, {})
            ways = listed_ways(core, senses) or in_turn(token.ways for token in tokens)
            return [Token(start, end, ways, counts)]
        if core[0].isalnum() or core[1:2].isalpha():
            ways = listed_ways(core, senses)
            if not ways and core.endswith("'s"):
                ways = with_clitic(listed_ways(core[:-2]))
            if ways:
                return [Token(start, end, ways)]
    return [] if re.fullmatch(_EMOTICON, text.rstrip(".,!?")) else None


def _scan(text: str, senses: Sequence[str], own: Counts) -> list[Token]:
    tokens = []
    for match in _scanner().finditer(text if text.isascii() else _shadow(text)):
        start, end = match.span()
        if match["word"]:
            start, end = _without_quotes(text, start, end)
        written = text[start:end]
        ways = _ways(match, written, text, senses)
        counts = own.get(unaccented(written), ()) if own else ()
        if ways or counts:
            tokens.append(Token(start, end, ways, counts))
    return tokens


def _shadow(text: str) -> str:
    """The text with each accented Latin letter as a plain one, for the scanner to match."""
    return "".join(_shadow_letters(text))


def _shadow_letters(text: str) -> Iterator[str]:
    for character in text:
        plain = character if character.isascii() else unaccented(character)
        yield plain[0] if plain.isascii() and plain.isalpha() else character


def _ways(match: re.Match[str], written: str, text: str, senses: Sequence[str]) -> Ways:
    if match["word"]:
        ways = word_ways(written, senses)
        if written[0].isupper() and match["word"].endswith("s'"):  # James' may be James's
            return ways + with_clitic(ways)
        return ways
    if figures := match["figures"]:
        ending = text[slice(*match.span("ending"))] if match["ending"] else ""
        figures = figures.replace("–", "-")
        listed = "counted" not in senses and listed_ways(written, senses)
        return listed or quantity_ways(match["currency"] or "", figures, ending, senses)
    if initials := match["initials"]:
        ways = listed_ways(initials) or ((spelled(initials.replace(".", "")),),)
        return with_clitic(ways) if match["s"] else ways
    if match["elided"]:
        sound, word = _ELIDED.get(written.lower(), _ELIDED["th'"])
        ways = ((settled((), sound),), (word,))
        return ways if match.end() < len(text) or "elided" in senses else ways[::-1]
    if match["symbol"]:
        return _symbol_ways(written, text[: match.start()], text[match.end() :], senses)
    return ()


def _without_quotes(text: str, start: int, end: int) -> tuple[int, int]:
    """An apostrophe at either end is part of 'tis and runnin', and otherwise a quotation mark."""
    if text[start] != "'" != text[end - 1]:
        return start, end
    lexicon, word = load_lexicon(), text[start:end].lower()
    if word in lexicon:
        return start, end
    if word[0] == "'" and word.rstrip("'") not in lexicon:
        start, word = start + 1, word[1:]
    dropped_g = word.endswith("in'") and word[:-1] not in lexicon
    return start, end - (word[-1] == "'" and word not in lexicon and not dropped_g)


def _symbol_ways(symbol: str, before: str, after: str, senses: Sequence[str]) -> Ways:
    """Most punctuation is silent. What is said depends on what the symbol touches."""
    if symbol in ',;!?"()':
        return ()
    last, first = before[-1:], after[:1]
    places = [*senses] if not before and not after else []
    if first.isdigit():
        places.append("operator" if last.isdigit() else "" if last.isalpha() else "sign")
    if symbol == "." and not last.isspace() and last != ".":
        name = re.match("[a-z]*", after[:12])
        known = (name and name[0] in word_class("suffixes")) or before[-3:].lower() == "www"
        if known or "address" in senses or "@" in before + after:
            places += ["address"] if first.isalnum() else []
    elif "://" in before or symbol == "://":
        places += ["address"] if first.isalnum() else []
    if first.isalpha():
        places.append("inside" if last.isalnum() else "leading")
    if ways := listed_ways(symbol, places):
        return ways
    if symbol.isascii():
        return ()
    return _rare_symbol_ways(symbol, last, first)


def _rare_symbol_ways(symbol: str, last: str, first: str) -> Ways:
    name = unicodedata.name(symbol, "").lower().split()
    if name[:2] == ["vulgar", "fraction"]:
        figures = unicodedata.normalize("NFKC", symbol).replace("⁄", "/")
        return quantity_ways("", figures, "", ["measure"] * last.isdigit())
    alone = not any(c.isalpha() and not c.isascii() for c in (last, first))
    if name[:1] == ["greek"] and name[2:3] == ["letter"] and len(name) == 4 and alone:
        return said(name[3].replace("lamda", "lambda"))
    return ()
