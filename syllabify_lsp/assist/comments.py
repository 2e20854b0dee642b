"""Writing directives into a document: to ignore a finding, or to declare a poem's form."""

import re

from syllabify_lsp.assist.places import Edit, Fix
from syllabify_lsp.core import Finding, Span
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.forms.poem import Poem

_OPENS_FENCE = r"(?i)[\s>]*(?:```|~~~|#\+begin_)"
_CLOSES_FENCE = r"(?i)[\s>]*(?:```|~~~|#\+end_)"
_IGNORES_SOME = r"(?i)syllabify\s*:\s*ignore\s*=\s*"
_LINE_END = r"(?i)(?:\s|\\|</?br ?/?>)*+$"


def ignore_fix(analysis: Analysis, finding: Finding, poem: Poem) -> Fix | None:
    row, syntax = finding.span.line, analysis.document.syntax
    source, title = analysis.source[row], f"Ignore this {finding.rule} finding"
    comment = _comment(analysis, f"ignore={finding.rule}")
    block = analysis.document.blocks[analysis.document.block_at(row)]
    if not analysis.takes_comments:
        return None
    if listed := re.search(_IGNORES_SOME, source):
        return Fix(title, (_insert(row, listed.end(), f"{finding.rule},"),))
    if syntax == "org" or block.fence or block.kind == "literal":
        # In Org a comment takes a whole row, and in a fence it shows.
        above = _row_above(analysis, poem)
        if syntax == "org" and block.kind != "literal" and not _is_fenced(analysis, poem):
            above = row
        if above is not None:
            return Fix(title, (_insert(above, 0, f"{comment}\n"),))
        if block.kind == "literal":
            return None
    column = len(source)
    if syntax != "plain" and not block.fence:
        end = max(line.end for line in poem.lines if line.row == row)
        # It stays inside a cell or a tag, and a hard line break stays last in its row.
        column -= len(re.findall(_LINE_END, source[-200:])[0])
        column = end if re.search("[|<]", source[end:column]) else column
    return Fix(title, (_insert(row, column, f" {comment}"),))


def declaring_edits(analysis: Analysis, poem: Poem, form: str) -> tuple[Edit, ...]:
    """A declaration holds until the next, so the text below is given its present form again."""
    document, source = analysis.document, analysis.source
    first, last = (analysis.document.block_at(poem.lines[at].row) for at in (0, -1))
    above = _row_above(analysis, poem)
    block = document.blocks[first]
    if above is None or not analysis.takes_comments or block.fence or block.kind == "item":
        return ()
    if analysis.passages.declarations.changes_form(first):
        return ()  # a new comment above that one would change nothing
    edits = [_insert(above, 0, _comment(analysis, f"form={form}") + "\n")]
    if any(block.lines for block in document.blocks[last + 1 : last + 50]):
        below = document.starts[last] + document.blocks[last].lines[-1].row
        if _is_fenced(analysis, poem):
            below += 1
            if below == len(source) or not re.match(_CLOSES_FENCE, source[below]):
                return ()
        before = analysis.passages.declarations.form_at(first)
        edits.append(
            _insert(below, len(source[below]), "\n" + _comment(analysis, f"form={before}"))
        )
    return tuple(edits)


def _comment(analysis: Analysis, directive: str) -> str:
    if analysis.document.syntax in ("markdown", "html"):
        return f"<!-- syllabify: {directive} -->"
    return f"# syllabify: {directive}"


def _insert(row: int, column: int, text: str) -> Edit:
    return Edit(Span(row, column, column), text)


def _is_fenced(analysis: Analysis, poem: Poem) -> bool:
    top = analysis.document.starts[analysis.document.block_at(poem.lines[0].row)]
    return top > 0 and bool(re.match(_OPENS_FENCE, analysis.source[top - 1]))


def _row_above(analysis: Analysis, poem: Poem) -> int | None:
    """Where a comment on the whole poem goes. In the middle of a fence it would be mere text."""
    index = analysis.document.block_at(poem.lines[0].row)
    block, top = analysis.document.blocks[index], analysis.document.starts[index]
    if _is_fenced(analysis, poem):
        return top - 1
    return None if block.fence or block.kind == "literal" else top
