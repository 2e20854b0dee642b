"""What a text shows when it is published: its markup and its words, told apart.

The readers keep only what is said aloud. This keeps the rest, so that two texts can be compared.
"""

import html
import json
import re
from collections import Counter
from collections.abc import Sequence
from html.parser import HTMLParser
from typing import Any, NamedTuple

from syllabify_lsp.markup.formats import HTML, JSON, MARKDOWN, MDX, ORG, TEI, Format
from syllabify_lsp.markup.pages import for_parser
from syllabify_lsp.markup.templates import IN_MARKDOWN, MASKS, mask_templates

# A template's tag, a wiki's link or a bare address, which a site may act on in any format.
_GENERATED = (
    r"\{[{%][^{}]{0,2000}[}%]\}|\[\[[^\[\]|]{1,2000}|(?i:https?://|www\.)[^\s<>\[\]()\"\\]+"
)
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_TAG = rf"""</?[A-Za-z](?:[^<>{{}}"']|"[^"]*+"|'[^']*+'|{_BRACES}){{0,2000}}+>"""
_INLINE_SIGNS = "*_`~[]>&|#"
_BULLET = r" {0,3}(?:[-+*]|\d{1,9}[.)])\s"
_MODULE_CODE = r"(?:\A|(?<=\n\n))(?:import|export) .*(?:\n.+)*"
_MDX_CODE = rf"{_TAG}|</?>|(?<!\\){_BRACES}|{_MODULE_CODE}"
_MDX_DIRECTIVE = r"\{/\* (syllabify:[^*{}]*)\*/\}"

_ORG_DIRECTIVE = r"\s*# syllabify:"
_ORG_BULLET = r"\s*(?:[-+]|(?<=\s)\*|\d+[.)])(?:\s|$)"
_ORG_ELEMENT = r"\*+ |\s*(?:#\+\S*|#(?: |$)|:\S*|\||-{5,}|\[fn:[\w-]+\])"
_ORG_ATTACHED = r"(?i)\s*#\+(?:name|caption|header|plot|results|attr_\w+)\b"
_ORG_UNDER_HEADLINE = r"(?i)\s*(?::properties:|scheduled:|deadline:|closed:)"
_ORG_SHOWN_AS_TYPED = r"(?i)\s*#\+begin_(verse|src|example|export|comment)"
_ORG_OBJECT = (
    r"(?<![^\s({'\"-])(?:([=~])\S(?:.{0,300}?\S)??\1|([*/_+])(?=\S.{0,300}?(?<=\S)\2))"
    r"|(?<=\S)[*/_+](?![^\s.,;:!?'\")}\[\\-])|\[(?:fn|cite)\b[^\]]*\]|<<[^<>]*>>|\\\\$"
)


class Structure(NamedTuple):
    markup: list[str]  # in order, with links' targets and the text of code
    words: list[str]  # each stretch between two pieces of markup


def structure_of(rows: Sequence[str], format: Format) -> Structure:
    """Syllabify's own comments are left out, wherever they neither show nor part anything."""
    text = "\n".join(rows)
    markup = re.findall(_GENERATED, text)
    if format is MDX:
        text = re.sub(_MDX_DIRECTIVE, r"<!-- \1-->", text)
        markup += re.findall(_MDX_CODE, text)
        text = _unindented(re.sub(_MDX_CODE, _stand_in, text))
    if format is MARKDOWN:
        markup += _extensions(rows)
    if format in (MARKDOWN, MDX):
        found = _page(_rendered(text))
    elif format in (HTML, TEI):
        found = _page(text)
    elif format is ORG:
        found = _org(rows)
    elif format.editing:
        found = Structure(*format.editing.structure(rows))
    else:  # nothing is rendered
        found = Structure([], [])
    return Structure(markup + found.markup, found.words)


def spellings(text: str, format: Format) -> list[str]:
    """Ways to write text that may make it read as itself, the plainest first."""
    if format is JSON:
        return [json.dumps(text, ensure_ascii=False)[1:-1]]
    if format in (HTML, TEI):
        return [html.escape(text, quote=False)]
    if format is MDX:
        return [_backslashed(text, "\\<{"), _backslashed(text, "\\<{" + _INLINE_SIGNS)]
    if format is MARKDOWN:
        return [text, _backslashed(text, "\\<" + _INLINE_SIGNS), html.escape(text, quote=False)]
    return format.editing.spellings(text) if format.editing else [text]


def _extensions(rows: Sequence[str]) -> list[str]:
    """What Markdown's tools add to it, which a CommonMark parser takes for words."""
    masked = mask_templates(rows, IN_MARKDOWN).text.split("\n")
    found = []
    for above, row, masked_row in zip(["", *rows], rows, masked, strict=False):
        found += [row[slice(*it.span())] for it in re.finditer(f"[{MASKS}]+", masked_row)]
        if row.startswith("|"):  # a line block ends at a row with no bar
            found.append("|" if "syllabify:" not in above or above.startswith("|") else "|, parted")
    return found


def _backslashed(text: str, signs: str) -> str:
    return "".join(f"\\{it}" if it in signs else it for it in text)


def _stand_in(code: re.Match[str]) -> str:
    """Markdown with the effect of a piece of MDX's code: alone in its row, it is a block."""
    ends_row = re.compile(r"[ \t]*(?:\n|\Z)").match(code.string, code.end())
    tag = re.match(r"</?(?:a|code)\b", code[0])  # the two that no comment may enter
    inline = f"{tag[0]}>" if tag else "<x>"
    return f"<!-- code -->{inline}" if ends_row else inline


def _unindented(mdx: str) -> str:
    """In MDX an indent makes no code, and means something only in a list."""
    rows, in_list = [], False
    for row in mdx.split("\n"):
        if re.match(_BULLET, row):
            in_list = True
        elif row[:1].strip():
            in_list = False
        rows.append(row if in_list else row.lstrip())
    return "\n".join(rows)


def _rendered(markdown: str) -> str:
    import pyromark

    from syllabify_lsp.markup.markdown import OPTIONS

    def target(link: Any) -> tuple[str, str]:
        """Any reference may be defined elsewhere in the file."""
        return link["reference"].casefold(), ""

    text = markdown.encode(errors="replace").decode()  # a lone surrogate has no UTF-8
    return pyromark.html(text, options=OPTIONS, broken_link_callback=target)


def _page(source: str) -> Structure:
    page = _Page()
    page.feed(for_parser(source))
    page.close()
    page.end_words()
    return Structure(page.markup, page.words)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.markup: list[str] = []
        self.words: list[str] = []
        self._open: Counter[str] = Counter()
        self._text = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add(f"<{tag} {attrs}>")
        self._open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        self._add(f"</{tag}>")
        self._open -= Counter([tag])

    def handle_comment(self, data: str) -> None:
        is_directive = data.lstrip().lower().startswith("syllabify") and "<!--" not in data
        if not is_directive or "a" in self._open or "code" in self._open:
            self._add("<!-- syllabify -->" if is_directive else f"<!--{data}-->")

    def handle_data(self, data: str) -> None:
        self._text += data

    def end_words(self) -> None:
        text, self._text = self._text, ""
        if "pre" in self._open:
            self.words.append(text)
        elif "code" in self._open:
            self.markup.append(text)
        else:  # the rows are kept apart, since a poem's style sheet often shows them so
            self.words.append("\n".join(" ".join(row.split()) for row in text.strip().split("\n")))

    def _add(self, markup: str) -> None:
        self.end_words()
        self.markup.append(markup)


def _org(rows: Sequence[str]) -> Structure:
    kept: list[str] = []
    closer = ""  # of the open block, if a comment in it is mere text
    for at, row in enumerate(rows):
        if closer:
            closer = "" if row.strip().lower() == closer else closer
        elif block := re.match(_ORG_SHOWN_AS_TYPED, row):
            closer = f"#+end_{block[1].lower()}"
        elif re.match(_ORG_DIRECTIVE, row) and not _org_comment_parts(kept, row, rows[at + 1 :]):
            continue
        kept.append(row)
    leads = [re.match(rf"{_ORG_BULLET}|{_ORG_ELEMENT}|\s*", row) for row in kept]
    objects = re.finditer(_ORG_OBJECT, "\n".join(kept), re.DOTALL | re.MULTILINE)
    markup = [match[0] for match in (*leads, *objects) if match]
    return Structure(markup, [row for row in kept if not re.match(_ORG_DIRECTIVE, row)])


def _org_comment_parts(above: Sequence[str], comment: str, below: Sequence[str]) -> bool:
    """Whether a comment's row comes between two rows that belong together."""
    below = [row for row in below if not re.match(_ORG_DIRECTIVE, row)]
    before, after = above[-1] if above else "", below[0] if below else ""
    if re.match(_ORG_ATTACHED, before) or re.match(_ORG_UNDER_HEADLINE, after):
        return True
    if any(before.lstrip().startswith(m) and after.lstrip().startswith(m) for m in ("|", ": ")):
        return True
    runs_on = before.strip() and (before.startswith("[fn:") or not re.match(_ORG_ELEMENT, before))
    if runs_on and after.strip() and not re.match(f"{_ORG_BULLET}|{_ORG_ELEMENT}", after):
        return True
    # A comment ends every list whose bullets are indented as far as it is.
    following = next(filter(str.strip, below), "")
    depth = _indent(following)
    for row in filter(str.strip, reversed(above)):
        if re.match(_ORG_BULLET, row) and _indent(row) <= depth:
            goes_on = _indent(row) < depth or re.match(_ORG_BULLET, following)
            return bool(goes_on) and _indent(comment) <= _indent(row)
        if not _indent(row):
            break
    return False


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())
