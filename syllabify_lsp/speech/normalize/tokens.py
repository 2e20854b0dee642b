"""A chunk of text, which has no spaces, to the tokens that are said in it."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from syllabify_lsp.speech.clitics import with_clitic
from syllabify_lsp.speech.folding import fold, unaccented
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.normalize.abbreviations import expand, is_listed
from syllabify_lsp.speech.normalize.homographs import in_its_sense
from syllabify_lsp.speech.normalize.songs import as_sung, has_dropped_g, sung_words
from syllabify_lsp.speech.normalize.symbols import (
    verbalize_height,
    verbalize_length,
    verbalize_quantity,
    verbalize_symbol,
)
from syllabify_lsp.speech.normalize.words import verbalize_word
from syllabify_lsp.speech.parts import (
    OwnWords,
    Token,
    Verbalizations,
    derived_part,
    in_turn,
    spelled,
)

_OPENERS = "\"'([{<*_~¡¿«‹—–"
_CLOSERS = "\"')]}>*_~!?,;:»›—–"
_EMOTICON = (
    r"[>O]?[:;=](?:['^o-]?[|/\\()\[\]*$@]+|-?(?:D{1,5}|[PpOoSsXxbc3]))|[xX8B]-?[D)]+|D[:;]|\\[om]/"
    r"|\(?(?:[oOTuUxX0^>=@;*-](?:_+|\.)[oO0^<=@;*-]|[TuUxX]_+[TuUxX])\)?|:[a-z0-9_+-]+:"
)
_REACH = 40  # characters, within which a quotation mark pairs with one after a number
# What is left of each, and the word in full. Older books print "he 'll" and "'t is" with a space.
_ELIDED = {
    "th'": ("DH", "the"), "t'": ("T", "to"), "'t": ("T", "it"), "'s": ("Z", "is"),
    "'d": ("D", "would"), "'ll": ("L", "will"), "'m": ("M", "am"), "'re": ("R", "are"),
    "'ve": ("V", "have"),
}  # fmt: skip
# Matches with no group are silent. It is compiled when first used, as most short poems need none.
_SCANNER = r"""(?xia)
    (?<=[^(\[])\[\d+\]  # a footnote
    | \(s\) | (?<!\d)</?3+(?![\d.,]\d|\d) | (?<=[a-z])[:;]-?[DP]$  # friend(s), love<3, hi:D
    | (?P<elided>(?<![a-z])(?:th?'(?=h?[aeiou]|$)|'(?:[tsdm]|ll|[rv]e)(?![a-z\d'])))
    | (?P<initials>(?:[a-z]\.)++[a-z](?![a-z\d'])\.?|(?:[a-z]\.){2,})(?P<s>'?s\b)?
    | (?P<starred>(?<![a-z*])[a-z](?:[a-z]?\*++[a-z]+|\*\*++(?!\w)))
    | (?P<word>(?!(?<=\d['"])x\d)'?[a-z](?:[a-z\d]|['$](?=[a-z])|(?<=\d)\.(?=\d))*+'?)
    | (?<![\d.,])(?P<feet>\d{1,2})'(?P<inches>\d{1,2}(?:\.\d+)?)(?![\d'a-z]\w)(?:"|'')?
    | (?P<length>\d{1,3}(?:[.,/-]\d{1,3})?)(?P<mark>"|''|')(?![a-wyz\d])
    | (?P<currency>[$£€¥₹₩])?(?P<figures>(?:(?<![\w.])\.)?\d++(?:[,.:/–-]\d++)*+)
      (?P<ending>[ap]\.m\b\.?|°[CF]\b|'s\b|[a-z]++(?:/[hs]\b)?|[%°¢$£€¥])?
    | (?P<symbol>[=!<>]=(?!=)|&&|\+\+(?!\+)|://|[=+#@&%$]{2,}|[=-]>|<[=-]
      |^[-*/^]$|[-*~^](?=\d)|-(?=[$£€¥₹₩]\d)|[./](?=\w)|[^-*/^~.,;:!?"'()\[\]_])"""


def tokenize(lexicon: Lexicon, chunk: str, tags: Sequence[str], own: OwnWords) -> list[Token]:
    """`tags` are what the chunks round this one show, and `own` is the user's dictionary."""
    tokens = _tokens(lexicon, chunk, tags, own)
    return [in_its_sense(lexicon, token, tags) for token in tokens] if tags else tokens


def _tokens(lexicon: Lexicon, chunk: str, tags: Sequence[str], own: OwnWords) -> list[Token]:
    word = chunk.rstrip(",;:?")
    if len(word) > 3 and word.isascii() and word.isalpha():  # one word, with nothing to scan
        return [Token(0, len(word), verbalize_word(lexicon, word, tags), own.get(word.lower(), ()))]
    text, offsets = fold(chunk)
    tokens = _whole_chunk(lexicon, text, tags, own)
    if tokens is None:
        tokens = _scan(lexicon, text, tags, own)
    if chunk.isascii():
        return tokens
    # A token may end inside what one character folded to, as with the ligature in "ﬁ".
    placed, reached = [], 0
    for token in tokens:
        start = max(offsets[token.start], reached)
        reached = max(offsets[token.end], offsets[token.end - 1] + 1)
        if start < reached:
            placed.append(token._replace(start=start, end=reached))
    return placed


def _whole_chunk(
    lexicon: Lexicon, text: str, tags: Sequence[str], own: OwnWords
) -> list[Token] | None:
    """The one token of a name with punctuation in it, such as Node.js; none for an emoticon."""
    start = len(text) - len(text.lstrip(_OPENERS))
    dotted = text[start:].rstrip(_CLOSERS)
    for core in dict.fromkeys([text[start:], dotted, dotted.rstrip(_CLOSERS + ".")]):
        if core.isalpha() or not (core and (own or is_listed(core.removesuffix("'s")))):
            continue
        end = start + len(core)
        if own_readings := own.get(unaccented(core)):
            tokens = _scan(lexicon, core, tags, {})
            spoken = expand(core, tags) or in_turn(token.verbalizations for token in tokens)
            return [Token(start, end, spoken, own_readings)]
        if spoken := _listed_name(lexicon, core, tags):
            return [Token(start, end, spoken)]
    face = text.rstrip(".,!?")
    are_initials = re.fullmatch(r"([A-Z])\.(?!\1)[A-Z]", face)  # T.O., but not O.O
    return [] if re.fullmatch(_EMOTICON, face) and not are_initials else None


def _listed_name(lexicon: Lexicon, core: str, tags: Sequence[str]) -> Verbalizations:
    """Symbols are left to the scanner, and "101" is no name in "101 dogs"."""
    if not any(map(str.isalnum, core[:2])) or (core[0].isdigit() and "counted" in tags):
        return ()
    stem = core.removesuffix("'s")
    return expand(core, tags) or (() if stem.isalpha() else with_clitic(lexicon, expand(stem)))


def _scan(lexicon: Lexicon, text: str, tags: Sequence[str], own: OwnWords) -> list[Token]:
    if "://" in text or ("." in text and re.search(r"@|\bwww\.", text)):
        tags = [*tags, "address"]
    plain = text if text.isascii() else "".join(map(_plain, text))
    tokens = []
    for match in re.finditer(_SCANNER, plain):
        start, end = _without_quotes(lexicon, match) if match["word"] else match.span()
        written = text[start:end]
        spoken = _verbalize(lexicon, match, written, tags)
        own_readings = own.get(unaccented(written), ()) if own else ()
        if spoken or own_readings:
            tokens.append(Token(start, end, spoken, own_readings))
    return _with_sung_words(lexicon, text, tokens, own) if "-" in text else tokens


def _with_sung_words(
    lexicon: Lexicon, text: str, tokens: list[Token], own: OwnWords
) -> list[Token]:
    """With one token in place of those of each sung word's syllables."""
    starts = [token.start for token in tokens]
    for sung in reversed(list(sung_words(lexicon, text, own))):
        first, last = (bisect_left(starts, place) for place in sung.span())
        if last - first == sung[0].count("-") + 1:
            start, end = tokens[first].start, tokens[last - 1].end
            word = text[start:end].replace("-", "").lower()
            spoken = as_sung(lexicon, text[start:end], verbalize_word(lexicon, word))
            tokens[first:last] = [Token(start, end, spoken, own.get(word, ()))]
    return tokens


def _plain(character: str) -> str:
    """An accented Latin letter as a plain one, for the scanner to match."""
    plain = character if character.isascii() else unaccented(character)
    return plain[0] if plain.isascii() and plain.isalpha() else character


def _without_quotes(lexicon: Lexicon, match: re.Match[str]) -> tuple[int, int]:
    """An apostrophe at either end is part of 'tis and runnin', and otherwise a quotation mark."""
    word, (start, end) = match[0].lower(), match.span()
    if "'" not in (word[0], word[-1]) or word in lexicon:
        return start, end
    if word[0] == "'" and word.rstrip("'") not in lexicon:
        start, word = start + 1, word[1:]
    is_quoted = start > match.start() and word[:-1] in lexicon
    dropped_g = word.endswith("in'") and (has_dropped_g(lexicon, word) or word[:-1] not in lexicon)
    if word[-1] == "'" and word not in lexicon and (is_quoted or not dropped_g):
        end -= 1
    return start, end


def _verbalize(
    lexicon: Lexicon, match: re.Match[str], written: str, tags: Sequence[str]
) -> Verbalizations:
    if match["word"]:
        spoken = verbalize_word(lexicon, written, tags)
        if written[0].isupper() and match["word"].endswith("s'"):  # James' may be James's
            spoken += with_clitic(lexicon, verbalize_word(lexicon, written.rstrip("'")))
        return spoken
    if match["symbol"]:
        return verbalize_symbol(lexicon, match, tags)
    if match["feet"]:
        return verbalize_height(match["feet"], match["inches"])
    if length := match["length"]:
        opened = re.search(f"(?<!\\w){match['mark']}", match.string[: match.start()][-_REACH:])
        return verbalize_length(length, match["mark"], [*tags, "quoted"] if opened else tags)
    if figures := match["figures"]:
        if "counted" not in tags and (listed := expand(written, tags)):
            return listed
        currency, ending = match["currency"] or "", match["ending"] or ""
        return verbalize_quantity(lexicon, currency, figures.replace("–", "-"), ending, tags)
    if initials := match["initials"]:
        spoken = expand(initials) or ((spelled(initials.replace(".", "")),),)
        return with_clitic(lexicon, spoken) if match["s"] else spoken
    if starred := match["starred"]:  # any vowel and any consonants give "f**k" its one syllable
        return ((starred.lower().replace("*", "u", 1).replace("*", "k"),),)
    if elided := match["elided"]:
        sound, word = _ELIDED[elided.lower()]
        spoken = ((derived_part((), sound),), (word,))
        runs_on = match.end() < len(match.string) or "elided" in tags or elided[0] == "'"
        return spoken if runs_on else spoken[::-1]
    return ()
