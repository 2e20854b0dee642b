"""What a song sheet has besides the lead's words: labels, directions and ad-libs."""

import re
from typing import NamedTuple

from syllabify_lsp.layout.labels import is_title
from syllabify_lsp.markup.lines import Line, join_pieces
from syllabify_lsp.speech.folding import plain_words
from syllabify_lsp.speech.word_classes import is_cry

VERSE = "verse"
CHORUS = "chorus"
REPEATED = (CHORUS, "refrain", "hook")
PLAYED = ("intro", "outro", "interlude", "instrumental", "solo")

_TIMES = r"[x×]\s?\d\d?|\d\d?\s?[x×]"
_KIND = (
    r"(?:(?:pre|post)[- ]?)?(?:chorus|hook)|verse|v(?=\d)|refrain|bridge|intro|outro|coda|interlude"
    r"|instrumental|middle (?:eight|8)|(?<= )solo|original|translation|parody"
)
_NAME = (
    r"(?:(?:repeat|final|last|first|second|third|fourth|\d(?:st|nd|rd|th)|guitar|original) )?"
    rf"(?P<kind>{_KIND})(?: ?#?\d\d?[a-d]?| (?:one|two|three|four|five|six|[ivx]{{1,4}}|[a-d])\b)?"
)
_BRACKETED_LABEL = rf"(?i)[(\[{{] ?(?P<name>{_NAME})\b[^\]}})]*[\]}})]+[:.]?\s*(?P<rest>.*)"
_BARE_LABEL = (
    rf"(?i)(?P<name>{_NAME})(?: ?(?:[(\[].*[)\]]|{_TIMES}|\d[\d. ]+D?))?"
    r"(?:\.?|(?:[:.]| [-–—]) ?(?P<rest>.*))"
)
_OWN_LABEL = r"\[([^\[\]]{1,40})\]:?|([A-Z]\w+(?: [A-Z\d]\w*)?):"
_NUMBER = r"(\d\d?)[.)](?: +|$)"
_DIRECTION = rf"""(?xi)
    (?:no\ )?capo\b (?:[:,]?\ ?(?:on\ |at\ )?(?:the\ )?(?:fret\ )?(?:\d|[ivx]+\b|none).*)?
  | (?:key|tuning|tempo|time|bpm|strum(?:ming)?(?:\ pattern)?|chords(?:\ used)?|artist|album
      |title|tune|met(?:re|er)|words|music|lyrics|ccli)\ ?[:#].*
  | key\ (?:of\ )?(?-i:[A-G])[#b♯♭]?(?:m|\ major|\ minor)? | (?:standard|drop\ d)\ tuning.*
  | (?:words|music|lyrics)(?:\ (?:and|&)\ (?:music|lyrics))?\ by\ .* | \d{{2,3}}\ ?bpm
  | repeat (?:\ (?:{_TIMES}|twice|(?:and|to|till|until)\ fade))? | fade\ out | {_TIMES}
"""
_BRACKETS = r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}"
_LONGEST = 300  # characters of a line that is searched for any of these
_LEAST_ASIDE = 2  # words in brackets that are no cry or echo, for the lead to sing them


class Label(NamedTuple):
    name: str  # "Verse 2"
    kind: str  # "verse"; empty for a name of the writer's own
    is_original: bool = False
    words: Line | None = None  # those that follow it in its row


def label_of(line: Line) -> Label | None:
    """The part of a song that a line such as "[Verse 2]" or "Chorus:" opens."""
    text = line.text[:_LONGEST]
    match = re.fullmatch(_BRACKETED_LABEL, text) or re.fullmatch(_BARE_LABEL, text)
    if not match:
        return None
    rest = match["rest"] or ""
    # A name after the label is the singer's, and figures are the metre.
    is_sung = bool(re.search(r"[^\W\d]{2}", rest)) and rest.lower() != "original"
    is_sung = is_sung and not (is_title(rest) and len(rest.split()) <= 3)
    heading = text[: match.start("rest")] if is_sung else text
    kind = re.sub("[- ]", "", match["kind"].lower())
    kind = {"v": VERSE, "original": "", "translation": "", "parody": ""}.get(kind, kind)
    words = line.part(match.start("rest"), len(line.text)) if is_sung else None
    return Label(match["name"], kind, "original" in heading.lower(), words)


def opening_label_of(line: Line) -> Label | None:
    """Above a stanza, a number or any name in square brackets is a label too."""
    if label := label_of(line):
        return label
    if match := re.fullmatch(_OWN_LABEL, line.text):
        name = match[1] or match[2]
        return Label(name, name.lower() if name.lower() in PLAYED else "")
    if match := re.match(_NUMBER, line.text):
        return Label(f"Verse {match[1]}", VERSE, words=line.part(match.end(), len(line.text)))
    return None


def is_direction(text: str) -> bool:
    """For the players: "Capo 2", "Key: G"."""
    return len(text) <= _LONGEST and bool(re.fullmatch(_DIRECTION, text))


def lead_of(line: Line, *, is_open: bool = False) -> Line | None:
    """The line less all that is in brackets. `is_open` if its last bracket is yet to be closed."""
    unsung = rf"{_BRACKETS}|(?<=\s)(?:{_TIMES})$" + (r"|\([^()]*$|\[[^\[\]]*$" if is_open else "")
    if len(line.text) > _LONGEST or not (found := list(re.finditer(rf" ?(?:{unsung})", line.text))):
        return line
    dropped = {at for match in found for at in range(*match.span())}
    kept = (at for at in range(len(line.text)) if at not in dropped)
    lead = join_pieces(line.row, [(line.text[at], *line.span(at, at + 1)[1:]) for at in kept])
    return lead if lead and any(map(str.isalnum, lead.text)) else None


def may_sing_brackets(line: Line, lead: Line | None) -> bool:
    """As in "Amazing grace (how sweet the sound)", but not in "Hold on (hold on, yeah)"."""
    if lead is line or re.search(_TIMES, line.text):
        return False
    sung = plain_words(lead.text) if lead else []
    others = [word for word in plain_words(line.text) if word not in sung and not is_cry(word)]
    return len(set(others)) >= _LEAST_ASIDE
