"""Notes that share a row with a line of verse: its count, its number, its rhyme, its author."""

import re
from collections.abc import Iterator

from syllabify_lsp.core import SILENT, Tally
from syllabify_lsp.forms.poem import Stanza
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.speech.phonemizer import Phonemizer

_DATE = r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d\S{0,9})?"
_BEFORE = rf"""(?x)
    (?: \d{{1,4}}: | \d{{1,4}}\s | [(\[]\d\d?[)\]] | (?i:line\s?\d\d?\s?[:=])
      | \[{_DATE}\] | {_DATE}:?(?=.*\s/\s) ) \s+
"""
_AFTER = r"""(?x) \s (?:
    [(\[] (?: \d\d?(?:\ syllables?)? | [a-gA-G] ) [)\]]
  | \s\d{1,4}
  | (?:\#\w+\s+)* \#(?i:haiku|senryu|tanka|(?:micro)?poe[mt])\w* (?:\s+\#\w+)*
  | [-–—~]{1,2}\s?@\w+
) $"""
_SIGNATURE = r"\s[-–—~]{1,2}\s?[A-Z][\w.]*(?: [A-Z][\w.]*){0,2}$"
_LONGEST = 300  # characters


def without_notes(counted: Stanza, phonemizer: Phonemizer) -> Iterator[tuple[Line, Tally]]:
    """The lines that have words, less their notes."""
    for line, tally in counted:
        if (bare := _bare(line)) is not line:
            line, (tally,) = bare, phonemizer.tally([bare.text])
        if tally != SILENT:
            yield line, tally


def _bare(line: Line) -> Line:
    text = line.text
    noted = text[0] in "([0123456789" or text[-1] in ")]0123456789" or text[:4].lower() == "line"
    if len(text) > _LONGEST or not (noted or "#" in text or "@" in text or " / " in text):
        return line
    before, after = re.match(_BEFORE, text), re.search(_AFTER, text)
    if not after and " / " in text:
        after = re.search(_SIGNATURE, text)
        # "the frog / — Splash" has no other last line.
        after = None if after and text[: after.start()].endswith("/") else after
    if not (before or after):
        return line
    return line.part(before.end() if before else 0, after.start() if after else len(text)) or line
