"""Masks what a notebook or a site's generator takes out before the markup is parsed.

A comment or a tag may hold blank lines, half a fence or anything else, so the parser must not see
it. Each character becomes a mask, which keeps columns as they are, and no mask is read aloud.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# These stand for a template's comment or code. Markdown takes them, like braces, for punctuation.
COMMENT_MASK, CODE_MASK = "\u2e0e", "\u2e10"
SILENT_MASK = "\u2e0f"  # for a tag or a mark. Alone in its row, it parts stanzas as a blank does.
MASKS = COMMENT_MASK + CODE_MASK + SILENT_MASK

# Each begins with a fixed character, which lets a search pass quickly over words.
_TAGS = (
    r"<!--|\{%-?\s*(?P<liquid>highlight|comment|raw)(?![\w-])"
    r"|\{\{[<%] *(?P<hugo>highlight|comment)(?![\w-])(?![^{}\n]*/ *[>%]\}\})"
    r"|\{(?P<go>\{-? ?/\*)|\{(?P<nunjucks>#)(?=[\s-]|[^{}\n]{0,500}#\})"
    r"|\{(?P<tag>%)|\{(?P<shortcode>\{[<%])|<(?P<embedded>%)"
    r"|<sup\b[^<>\n]{0,200}>(?:<a [^<>\n]{0,200}>)?\[?\d{1,3}\]?(?:</a>)?</sup>"  # a note's mark
)
_VARIABLE = r"|\{(?P<variable>\{)"
_CODE = r"|`(?P<ticks>`*)|~~~(?P<tildes>~*)|\$(?<![^\n]\$)(?P<math>\$)"
_IN_BRACKETS = r"(?:[^\[\]\n]|\n(?![ \t>]*\n)|\[[^\[\]\n]{0,500}+\]){0,2000}+"
_MARKS = "|".join(
    [
        r"|=(?<![=\\]=)(?P<highlight>=)(?=[^\s=])",
        rf"\^(?<![\\\[]\^)\[{_IN_BRACKETS}\]",  # an inline note
        r"\^(?<!\S\^)[A-Za-z0-9-]+(?=[ \t]*(?![^\n]))",  # a block's id
        r"\[-?@[^\[\]\n]{1,200}\](?![(\[])",  # a citation
        r"\[[\w -]{1,50}:: [^\[\]\n]{0,200}\]",  # a field of Dataview's
        r"(?:\A|\n)[ >]*+(?P<div>:::++(?: *[\w{\[][^\n]*)?)(?=[ \t]*(?![^\n]))",
        r"\{(?:[.#]|(?<=[\])`]\{)[\w-]+=)[^{}\n]{1,500}\}",  # attributes
    ]
)
_OBSIDIAN_COMMENT = r"|%(?<!\\%)(?P<obsidian>%)"
_NESTED_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+\}"
_JSX_ATTRIBUTES = rf"""(?:[^<>{{}}"']|"[^"]*+"|'[^']*+'|{_NESTED_BRACES})*+"""
_MDX = "|".join(
    [
        r"|\{(?P<mdx> */\*)",
        r"\{(?<!\\\{)(?P<expression>)(?!`)",  # but for text in backticks, which is shown
        r"<(?<!\\<)(?P<jsx>/?(?=>|[A-Z][\w.]*+(?![^\s/>])))",  # a component
        # It opens a paragraph, and goes on past a blank line where code plainly does.
        r"(?:\A(?:[ \t]*\n)?|\n[ \t]*\n)(?P<module>(?:import|export)[ {*])",
        # An indent makes no code.
        r"(?:\A(?:[ \t]*\n)?|\n[ \t]*\n)(?P<indent> {4,}+|\t++)(?![-+*] |\d+[.)] |```|~~~|[\s#>])",
    ]
)
_OPENING_SIGNS = ("<", "{", "`", "~~~", "$$", "==", "^", "[", ":::", "%%")
_BEFORE_FENCE = r"(?:[ \t>]|[-*+] |\d{1,9}[.)] )*"
_PARAGRAPH_END = r"|(?P<unclosed>\n[ \t>]*\n|\Z)"
_COMMENT_END = r"(?<!<!)(?<!<!-)-->"  # with no dash of its opening
_COMMENT_MARKS = r"\{\{?-? ?/\*+|\*/ ?-?\}\}?|\{\{?[<%][^{}]{0,30}\}\}?|%%|\{#-?|-?#\}"

IN_HTML = _TAGS + _VARIABLE
IN_MARKDOWN = IN_HTML + _CODE + _MARKS + _OBSIDIAN_COMMENT
IN_MDX = _TAGS + _CODE + _MARKS + _MDX


class Masked(NamedTuple):
    text: str
    inner_rows: set[int]  # rows below an opening that is yet to close; reading cannot start there


class _Ending(NamedTuple):
    pattern: str  # its group "unclosed" is where the search is given up
    mask: str | None  # none for what stays as it is, and only hides the openings inside it


_MASK_OF_TAG = {"highlight": CODE_MASK, "comment": COMMENT_MASK, "raw": None}
_FIXED_ENDINGS = {
    "go": _Ending(r"\*/ ?-?\}\}", COMMENT_MASK),
    "nunjucks": _Ending(r"#\}", COMMENT_MASK),
    "obsidian": _Ending("%%", COMMENT_MASK),
    "mdx": _Ending(r"\*/\s*\}", COMMENT_MASK),
    "tag": _Ending(r"%\}|(?P<unclosed>\{%)", SILENT_MASK),
    "shortcode": _Ending(r"[>%]\}\}|(?P<unclosed>\{\{[<%])", SILENT_MASK),
    "embedded": _Ending(r"%>|(?P<unclosed><%)", SILENT_MASK),
    "variable": _Ending(r"\}\}+" + _PARAGRAPH_END, SILENT_MASK),
    "highlight": _Ending(r"=(?<=[^\s=]=)=" + _PARAGRAPH_END, SILENT_MASK),
    "math": _Ending(r"\$\$" + _PARAGRAPH_END, CODE_MASK),
    "module": _Ending(r"(?=\n[ \t]*\n(?![\s})\]]))|\Z", CODE_MASK),
    "jsx": _Ending(rf"{_JSX_ATTRIBUTES}>|(?P<unclosed>)", SILENT_MASK),
    "expression": _Ending(rf"{_NESTED_BRACES[2:]}|(?P<unclosed>)", SILENT_MASK),
}


def mask_templates(rows: Sequence[str], openings: str, below: Iterable[str] = ()) -> Masked:
    """What is never closed stays as it is, so that a slip hides no poem.

    `below` is the rest of the file, where a comment may be closed.
    """
    text = "\n".join(rows)
    if openings != IN_MDX and not any(sign in text for sign in _OPENING_SIGNS):
        return Masked(text, set())  # compiling the pattern takes longer than reading a poem
    masks: dict[int, tuple[int, str]] = {}  # from a start to the end and the mask
    inner_rows: set[int] = set()
    unclosed_until: dict[str, int] = {}  # for each ending, how far it was looked for in vain
    at = 0  # how far the text has been searched
    counted = row = 0  # the last opening's offset, and its row
    while opening := re.compile(openings).search(text, at):
        kind, at = opening.lastgroup, opening.end()
        start = opening.start(kind if kind in ("module", "indent", "div") else 0)
        ending = _ending_of(opening)
        if start in masks or at <= unclosed_until.get(ending.pattern, -1):
            continue
        row += text.count("\n", counted, start)
        counted = start
        closing = re.compile(ending.pattern).search(text, at)
        if closing and closing.lastgroup != "unclosed":
            end = closing.end()
            if kind == "highlight":  # whose words are read
                masks[start] = (at, SILENT_MASK)
                masks[closing.start()] = (end, SILENT_MASK)
                continue
            if ending.mask:
                masks[start] = (end, ending.mask)
            at = end
        elif kind in ("jsx", "expression"):  # MDX refuses the file, until any edit below closes it
            end = unclosed_until[ending.pattern] = len(text)
        elif opening[0] == "<!--" and not any("-->" in it for it in below):
            end, unclosed_until[ending.pattern] = start, len(text)  # see `first_affected`
        else:
            end = unclosed_until[ending.pattern] = closing.start() if closing else len(text)
        inner_rows.update(range(row + 1, row + 1 + text.count("\n", start, end)))
    return Masked(_with_masks(text, masks), inner_rows)


def first_affected(source: Sequence[str], edited: range) -> int:
    """The first edited row, or that of a comment above which the edit may have closed."""
    first = edited.start
    if any("-->" in source[row] for row in edited):
        for row in reversed(range(first)):
            if "<!--" in source[row]:
                *closed, rest = re.split(_COMMENT_END, source[row])
                first = row if "<!--" in rest else first
                if closed:  # and with it any that was open above
                    break
    return first


def comment_text(comment: str) -> str:
    """What one row of a masked comment says."""
    return re.sub(_COMMENT_MARKS, "", comment)


def _with_masks(text: str, masks: dict[int, tuple[int, str]]) -> str:
    parts: list[str] = []
    copied = 0
    for start, (end, mask) in sorted(masks.items()):
        if start >= copied:
            rows = [mask * max(len(part), 1) for part in text[start:end].split("\n")]
            parts += text[copied:start], "\n".join(rows)
            copied = end
    return "".join([*parts, text[copied:]])


def _ending_of(opening: re.Match[str]) -> _Ending:
    kind, name = opening.lastgroup, opening[opening.lastgroup or 0]
    if kind == "liquid":
        return _Ending(rf"\{{%-?\s*end{name}\s*-?%\}}", _MASK_OF_TAG[name])
    if kind == "hugo":
        return _Ending(rf"\{{\{{[<%] */ *{name} *[>%]\}}\}}", _MASK_OF_TAG[name])
    if kind in ("ticks", "tildes"):
        return _Ending(_end_of_code(opening), None)
    if name == "<!--":
        return _Ending("-->", None)
    return _FIXED_ENDINGS.get(kind or "", _Ending("", SILENT_MASK))  # a mark is whole as it is


def _end_of_code(opening: re.Match[str]) -> str:
    text, marks = opening.string, opening[0]
    nearby = text[max(opening.start() - 200, 0) : opening.start()]
    opens_row = re.fullmatch(_BEFORE_FENCE, nearby.rpartition("\n")[2])
    closes_in_row = re.compile(r"[^`\n]*`").match(text, opening.end()) and marks[0] == "`"
    if len(marks) >= 3 and opens_row and not closes_in_row:
        return rf"\n[ \t>]*{marks[0]}{{{len(marks)},}}[ \t]*(?![^\n])"
    if marks[0] == "~":
        return ""
    return rf"(?<!`)`{{{len(marks)}}}(?!`){_PARAGRAPH_END}"
