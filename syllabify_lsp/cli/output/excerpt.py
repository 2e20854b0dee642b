"""A finding shown in its place: the source line, marked, with each word's syllables beneath."""

from collections.abc import Iterator

from syllabify_lsp.api import problem
from syllabify_lsp.cli.output.escaping import escape_controls, escape_path, width
from syllabify_lsp.cli.output.terminal import Paint
from syllabify_lsp.cli.reading import File
from syllabify_lsp.core import Finding, Word
from syllabify_lsp.markup.lines import Line

# Characters shown of a long row (a collection in JSON may be one row): of the finding, and beside.
_MOST_MARKED = 160
_MOST_BESIDE = 40


def excerpt(file: File, finding: Finding, line: Line | None, paint: Paint) -> Iterator[str]:
    """Its rows. `line` is the line of verse that the finding is in."""
    rule, (row, start, end), message, severity = finding
    at = problem(file.path, finding, file.analysis)
    source = file.analysis.source[row]
    end = min(end, start + _MOST_MARKED)
    before = _clipped(source[max(0, start - _MOST_BESIDE - 1) : start][::-1])[::-1]
    after = _clipped(source[end : end + _MOST_BESIDE + 1])
    margin = " " * len(str(at.line))
    gutter = paint("gutter", f"{margin} |")

    def cell(column: int) -> int:
        return width(escape_controls(before + source[start:column]))

    yield paint(severity, f"{severity}[{rule}]") + paint("bold", f": {escape_controls(message)}")
    yield f"{margin}{paint('gutter', '-->')} {escape_path(file.path)}:{at.line}:{at.column}"
    yield gutter
    yield f"{paint('gutter', f'{at.line} |')} {escape_controls(before + source[start:end] + after)}"
    yield f"{gutter} {' ' * cell(start)}{paint(severity, '^' * max(1, cell(end) - cell(start)))}"
    if line is None or rule != "syllable-count":
        return
    (words,) = file.analysis.engine.phonemizer.read([line.text])
    counts = ""
    for word in words:
        word_row, column, _ = line.span(word.start, word.end)
        if word_row == row and start <= column < end:
            counts = f"{counts} ".ljust(cell(column) + 1) + _counts(word)
    yield gutter + paint(severity, counts)
    if guess := next((word for word in words if word.readings[0].source == "model"), None):
        yield (
            f"{margin} {paint('gutter', '=')} {paint('bold', 'help')}: "
            f'"{escape_controls(guess.text)}" is a guess; if it is wrong, give its count under'
            " [words] in syllabify.toml"
        )


def _clipped(text: str) -> str:
    return text if len(text) <= _MOST_BESIDE else text[:_MOST_BESIDE] + "…"


def _counts(word: Word) -> str:
    """The usual count first: "2/1" for fire."""
    return "/".join(dict.fromkeys(str(len(reading.syllables)) for reading in word.readings))
