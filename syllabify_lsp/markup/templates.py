"""Masks what a site's generator takes out before the markup is parsed: comments and code.

Their bodies may hold blank lines, half a fence or anything else, so the parser must not see them.
Each character becomes a mask, which keeps columns as they are, and the builder reads no mask aloud.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from syllabify_lsp.markup.builder import CODE_MASK, COMMENT_MASK

# Each begins with a fixed character, which lets a search pass quickly over words.
_TAGS = (
    r"<!--|\{%-?\s*(?P<liquid>highlight|comment|raw)(?![\w-])"
    r"|\{\{[<%] *(?P<hugo>highlight|comment)(?![\w-])(?![^{}\n]*/ *[>%]\}\})"
    r"|\{(?P<go>\{-? ?/\*)"
)
_CODE = r"|`(?P<ticks>`*)|~~~(?P<tildes>~*)"
_MDX_COMMENT = r"|\{(?P<mdx> */\*)"
# It opens a paragraph, and goes on past a blank line where code plainly does.
_MDX_MODULE = r"|(?:\A\n?|\n[ \t]*\n)(?P<module>(?:import|export)[ {*])"
_BEFORE_FENCE = r"(?:[ \t>]|[-*+] |\d{1,9}[.)] )*"

IN_HTML = _TAGS
IN_MARKDOWN = _TAGS + _CODE
IN_MDX = IN_MARKDOWN + _MDX_COMMENT + _MDX_MODULE


class Masked(NamedTuple):
    text: str
    inner_rows: set[int]  # rows below an opening that is yet to close; reading cannot start there


class _Ending(NamedTuple):
    pattern: str
    mask: str | None  # none for what stays as it is, and only hides the openings inside it


_MASK_OF_TAG = {"highlight": CODE_MASK, "comment": COMMENT_MASK, "raw": None}
_FIXED_ENDINGS = {
    "go": _Ending(r"\*/ ?-?\}\}", COMMENT_MASK),
    "mdx": _Ending(r"\*/\s*\}", COMMENT_MASK),
    "module": _Ending(r"(?=\n[ \t]*\n(?![\s})\]]))|\Z", CODE_MASK),
    None: _Ending("-->", None),
}


def mask_templates(rows: Sequence[str], openings: str) -> Masked:
    """What is never closed stays as it is, so that a slip hides no poem."""
    text = "\n".join(rows)
    parts: list[str] = []
    inner_rows: set[int] = set()
    unclosed: set[str] = set()
    at = copied = 0  # how far the text has been searched, and put in `parts`
    counted = row = 0  # the last opening's offset, and its row
    while opening := re.compile(openings).search(text, at):
        at = opening.end()
        start = opening.start("module" if opening.lastgroup == "module" else 0)
        ending = _ending_of(opening)
        if ending.pattern in unclosed:
            continue
        row += text.count("\n", counted, start)
        counted = start
        closing = re.compile(ending.pattern).search(text, at)
        if not closing:
            if not unclosed:
                inner_rows.update(range(row + 1, len(rows)))
            unclosed.add(ending.pattern)
            continue
        if closing.lastgroup == "paragraph_end":  # a lone backtick
            continue
        at = closing.end()
        inner_rows.update(range(row + 1, row + 1 + text.count("\n", start, at)))
        if ending.mask:
            masks = [ending.mask * max(len(part), 1) for part in text[start:at].split("\n")]
            parts += text[copied:start], "\n".join(masks)
            copied = at
    return Masked("".join([*parts, text[copied:]]), inner_rows)


def _ending_of(opening: re.Match[str]) -> _Ending:
    kind, name = opening.lastgroup, opening[opening.lastgroup or 0]
    if kind == "liquid":
        return _Ending(rf"\{{%-?\s*end{name}\s*-?%\}}", _MASK_OF_TAG[name])
    if kind == "hugo":
        return _Ending(rf"\{{\{{[<%] */ *{name} *[>%]\}}\}}", _MASK_OF_TAG[name])
    if kind in ("ticks", "tildes"):
        return _Ending(_end_of_code(opening), None)
    return _FIXED_ENDINGS[kind]


def _end_of_code(opening: re.Match[str]) -> str:
    text, marks = opening.string, opening[0]
    nearby = text[max(opening.start() - 200, 0) : opening.start()]
    opens_row = re.fullmatch(_BEFORE_FENCE, nearby.rpartition("\n")[2])
    closes_in_row = re.compile(r"[^`\n]*`").match(text, opening.end()) and marks[0] == "`"
    if len(marks) >= 3 and opens_row and not closes_in_row:
        return rf"\n[ \t>]*{marks[0]}{{{len(marks)},}}[ \t]*(?![^\n])"
    if marks[0] == "~":
        return ""
    return rf"(?<!`)`{{{len(marks)}}}(?!`)|(?P<paragraph_end>\n[ \t>]*\n|\Z)"
