"""What each element of HTML and of TEI means for the verse in it."""

import re
from collections.abc import Callable, Mapping
from typing import Literal

Role = Literal[
    "inline",
    "link",
    "break",  # of a line
    "space",
    "join",  # inside a word, whatever spaces a formatter has put around it
    "line",  # holds one
    "block",  # holds a stanza or a paragraph
    "division",  # holds a poem, or several
    "heading",
    "aside",
    "unread",
]
Attributes = Mapping[str, str]
RoleOf = Callable[[str, Attributes, str], Role]  # from an element's name, and its parent's


def _roles(names: Mapping[Role, str]) -> dict[str, Role]:
    return {name: role for role, each in names.items() for name in each.split()}


VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
_HTML = _roles(
    {
        "block": "blockquote body center dd details div dl figure form header li main ol p "
        "pre section aside table td th tr ul",
        "division": "article hr",
        "heading": "caption dt figcaption h1 h2 h3 h4 h5 h6 summary",
        "aside": "address footer",
        "unread": "button iframe math nav noscript rp rt script select style svg template title",
    }
)
_TEI = _roles(
    {
        "line": "l line",
        "block": "ab body epigraph item lg p sp stanza",
        "division": "div div1 div2 div3 div4 haiku poem text",
        "heading": "head",
        "aside": "argument bibl byline closer dateline docauthor signed trailer",
        "space": "caesura space",
        "join": "sb",
        "unread": "castlist del figure fw interp label note rdg speaker stage teiheader",
    }
)
_CLASSES: dict[Role, str] = {
    "unread": r"(?:page|line)-?(?:num(?:ber)?|no)|footnote-ref|fnanchor|sr-only",
    "line": r"(?:(?:poem|poetry|verse|haiku)[-_]+)?line(?:[-_]?\d+)?|l|i\d\d?",
    "heading": r"(?:(?:poem|haiku|post|entry)[-_]+)?title",
    "aside": r"(?:(?:poem|haiku|post|entry)[-_]+)?(?:author|poet|byline|attribution|date|meta)",
}
_ROLES_BY_CLASS: dict[str, tuple[Role, ...]] = {
    "p": tuple(_CLASSES),
    "div": tuple(_CLASSES),
    "span": ("unread", "line", "aside"),
}


def html_role(name: str, attributes: Attributes, parent: str) -> Role:
    if name == "br":
        return "break"
    role = _HTML.get(name, "link" if name == "a" and "href" in attributes else "inline")
    classes = attributes.get("class", "").lower().split()
    for named in _ROLES_BY_CLASS.get(name, ("unread",)) if classes else ():
        if any(re.fullmatch(_CLASSES[named], it) for it in classes):
            return named
    return role


def tei_role(name: str, attributes: Attributes, parent: str) -> Role:
    if name == "lb":  # in a line of verse, it is only where the printer ran out of room
        if attributes.get("break") == "no":
            return "join"
        return "space" if parent == "l" else "break"
    if parent == "choice" and name in ("sic", "orig", "abbr"):
        return "unread"
    if name == "lg" and parent != "lg" and attributes.get("type") in ("poem", "sonnet"):
        return "division"
    if name in ("title", "author") and _TEI.get(parent) == "division":
        return "heading" if name == "title" else "aside"
    return _TEI.get(name, "inline")
