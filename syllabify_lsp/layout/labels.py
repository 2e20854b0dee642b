"""Telling verse from what stands around it: titles, numbers, bylines, prose and code."""

import re
from collections.abc import Sequence

from syllabify_lsp.markup.chords import SECTION
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.speech.word_classes import AFTER_BY, UNCAPITALISED_IN_TITLES

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
# A line of verse may open with "by" too.
_NO_NAME = rf"(?:{'|'.join(sorted(AFTER_BY))})\b|\w+(?:ing|['’]s)\s"
_BY = rf"by\s(?!(?:god|heaven|christmas|easter|\w+day|{_MONTH})\W*$)"
_BYLINE = rf"""
    (?:[-–—―~]+\s*|(?:(?:written|translated|a\ \w+)\ )?{_BY}|trans?\.\s)
        (?-i:@\w+|(?:by\s)?[A-Z][^\s]*(?:\s(?:[A-Z(\d]\S*|de|van|von|la|and|trans\.|by))*)
"""
# Above a poem, these too say who wrote it.
_CREDIT = rf"""(?xi) [(\[]? (?:
    {_BYLINE} | (?:author|poet|by)\s?:.+ | by\ (?:me|myself|anon(?:ymous)?\.?)
  | (?:(?:written|translated)\ by|(?-i:by))\ (?!{_NO_NAME})(?:\w\.\ ?)*[\w'’-]+(?:\ [\w'’-]+)?
  | anon(?:ymous)?\.? | (?-i:(?:[A-Z][a-z]+\ )?(?:[A-HJ-Z]\.\ ?)+[A-Z][\w'’-]+) | (?:©|\(c\)).*
) [)\]]?"""
_NAME = r"(?!(?:The|An?|My|Our|On|In|To)\b)[A-Z][a-z]+(?: [A-Z]\.)?(?: [A-Z][a-z][\w'’-]*){1,2}"
_NUMBER = r"\d{1,4}[.:)] "
_IN_A_DATE = rf"(?i)\d{{4}}|\b{_MONTH} \d|\d {_MONTH}"
_NOTE = r"\[[^\[\]]*\]"
# None of these is a line of verse, unless the poem plainly needs it.
_LABEL = rf"""(?xi)
    [(\[]? (?:
        (?:no|number|haiku|senryu|tanka|poem|sonnet|limerick|stanza|part|canto|day|week)\.?
            \s? \#? (?: \d+ | (?-i:[IVXLC]+) ) (?:\s?[:.–—-]\s.*)?
      | \#?\s? (?: \d+ | (?-i:[IVXLC]+(?=\W)|[IVXLC]{{2,}}|[VX]) )
            (?:[:.]\s(?-i:[A-Z])\S*(?:\s\S+){{0,2}})?
      | (?:[a-z]+,?\s)? (?: {_DAY}\s(?:of\s)?{_MONTH} | {_MONTH}(?:\s{_DAY}|(?=\s\d{{4}})) )
            (?:,?\s\d{{4}})?
      | \d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}} .*
      | {SECTION} \s? (?:\d+|one|two|three|four)? (?=[\]):]|(?<=\d)$) .*
      | (?-i:Chorus|Refrain|CHORUS|REFRAIN)
    ) [.:)\]]*
  | (?:title|author|poet|by|date|tags?|source|from|form|name|theme|season|kigo|note|prompt)\s?:.+
  | {_BYLINE}
  | [(\[]? (?-i:(?:First|Originally|Previously)\ (?:published|appeared)|Published(?=.*\d{{4}}))
        \ (?:in|by|at|on)\ (?:the\ )? (?-i:[A-Z\d"“]) .*
  | \w[\w-]*::\s.+
  | [\w-]+ (?: \s=\s.+ | :\s*[|>][-+]? ) | \[\[.*\]\] | \[?![a-z]+\b.*
  | (?:©|\(c\)|copyright\b(?-i:(?!\ [a-z]+\ [a-z]))).*
  | (?:(?:https?://|www\.|[#@])\S+\s*)+
"""
_DEDICATEE = rf"""
    (?!(?:i|{_MONTH}|\w+day|christmas|easter|halloween|thanksgiving|midnight|noon|dark)\b)
    (?-i:[A-Z][\w'’.-]* (?:\ (?:[A-Z(\d]\S*|and|de|van|von)){{0,5}})
  | my\ (?:grand)?(?:mother|father|mum|mom|dad|son|daughter|sister|brother|wife|husband)s?
"""
_DEDICATION = rf"""(?xi) \(?
    (?: for | to | after | inspired\ by | with\ (?:apologies|thanks)\ to | dedicated\ to
      | in\ (?:loving\ )?memory\ of | in\ memoriam | i\.m\. )
    \ (?:{_DEDICATEE}) (?:,\ (?:who\ |with\ |on\ |\d).{{1,40}})? (?<![,;!?]) (?<![a-z]{{2}}\.)
\)?"""
# These are labels only where the poem has no room for them.
_ASIDE = r"(?i)[-–—―~].*|.*:|\(.*\)|\[.*\]|(?:(?:written|translated) )?by .{1,25}|.*\b\d{4}\)?"
_ENTRY = r"[A-Z]\w+(?: \w+)?: .{1,40}"
_CODE = r"[={}<>$\\`]|\w_\w|\w\(|(?:^|\s)--?[a-z]|\S -[A-Z]\b|\w\.[a-z]{2}|://"
_NEW_SENTENCE = r"[a-z][.!?] +[A-Z]"
_DASHES = "-–—―~"
_LONGEST_LABEL = 100  # characters
_TALLEST_HEADER = 5  # lines
_WRAPPED = 58  # lines of prose are at least this long, but for a paragraph's last


def is_label(text: str) -> bool:
    """A number, a date, a byline or the like."""
    return is_note(text) or (len(text) <= _LONGEST_LABEL and bool(re.fullmatch(_LABEL, text)))


def is_note(text: str) -> bool:
    """An editor's or a performer's, in square brackets."""
    return text.startswith("[") and bool(re.fullmatch(_NOTE, text))


def is_byline(text: str) -> bool:
    return len(text) <= _LONGEST_LABEL and bool(re.fullmatch(_CREDIT, text))


def is_dedication(text: str) -> bool:
    """It is one only in a paragraph of its own, since a line of verse may read the same."""
    return len(text) <= _LONGEST_LABEL and bool(re.fullmatch(_DEDICATION, text))


def is_epigraph(lines: Sequence[Line], below: Sequence[Line]) -> bool:
    """A signed quotation, which its marks or its indent set apart from the verse under it."""
    first, last = lines[0], lines[-1]
    is_signed = last.text[0] in _DASHES and is_byline(last.text)
    if not (is_signed and 2 <= len(lines) <= _TALLEST_HEADER) or is_prose(below):
        return False
    is_quoted = first.text[0] in '"“' and lines[-2].text[-1] in '"”'
    is_in_italics = first.emphasised and not below[0].emphasised
    return is_quoted or is_in_italics or first.start > below[0].start


def is_date(text: str) -> bool:
    return is_label(text) and "://" not in text and bool(re.search(_IN_A_DATE, text))


def header_size(lines: Sequence[Line]) -> int:
    """How many lines a number, a title and a byline take. The byline shows the title for one."""
    is_numbered = bool(lines) and bool(is_label(lines[0].text) or re.match(_NUMBER, lines[0].text))
    size, has_title = 0, False
    for at, text in enumerate([line.text for line in lines[:_TALLEST_HEADER]]):
        if has_title and is_numbered:
            is_signed = is_byline(text) or bool(not size and re.fullmatch(_NAME, text))
        else:  # after a dash, a name may sign the line above
            is_signed = is_byline(text) and not (has_title and text[0] in _DASHES)
        if is_signed or (size and is_label(text)):
            size = at + 1
        elif not is_label(text):
            if size or has_title or text[-1] in ",;":
                break
            has_title = True
    return size


def may_be_label(text: str) -> bool:
    if is_title(text) or is_label(text) or is_dedication(text):
        return True
    return bool(re.fullmatch(_ASIDE, text[:_LONGEST_LABEL]))


def is_header(lines: Sequence[Line]) -> bool:
    """A title, an author and the like, one under another."""
    loose = [it.text for it in lines if not (is_label(it.text) or re.fullmatch(_ENTRY, it.text))]
    if len(loose) == 2 and loose[0].isupper() and re.fullmatch(_NAME, loose[1]):
        return True
    words = sum(len(text.split()) for text in loose)
    return all(map(may_be_label, loose)) and words <= 3 * len(loose)


def is_remark(lines: Sequence[Line]) -> bool:
    """Each line is a whole sentence."""
    return all(line.text[0].isupper() and line.text[-1] in ".!?" for line in lines)


def is_title(text: str) -> bool:
    """In title case, as a name is too."""
    words = text.split()
    return (
        len(words) <= 8
        and text[-1] not in ",;"
        and text.lstrip("\"'“‘([")[:1].isupper()
        and not any(word[0].islower() and word not in UNCAPITALISED_IN_TITLES for word in words)
    )


def is_code(lines: Sequence[Line]) -> bool:
    return 3 * sum(bool(re.search(_CODE, line.text)) for line in lines) >= len(lines)


def is_prose(lines: Sequence[Line], width: int = _WRAPPED) -> bool:
    """Whether the lines end at a margin rather than where the writer chose."""
    full = lines[:-1] or lines
    # Prose may be wrapped narrower, and then shows by its sentences and its short last line.
    if 2 * len(lines[-1].text) < len(lines[0].text) and re.search(_NEW_SENTENCE, lines[0].text):
        width -= 10
    return 2 * sum([len(line.text) >= width for line in full]) > len(full)
