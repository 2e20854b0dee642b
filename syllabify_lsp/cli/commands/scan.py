"""`syllabify scan`."""

import re
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy  # noqa: F401  # at the end of a long chain of imports, it takes a fifth longer

from syllabify_lsp.assist.marks import (
    MARKS,
    WITHIN_WORD,
    MarkedLine,
    Syllable,
    caption,
    marked_stanzas,
)
from syllabify_lsp.caches import Cache
from syllabify_lsp.cli.output.escaping import escape_controls, escape_path, path_text, width
from syllabify_lsp.cli.output.terminal import Paint, Terminal
from syllabify_lsp.cli.parallel import Item, Result, parallel_map
from syllabify_lsp.cli.reading import File, work_on_pieces
from syllabify_lsp.core import LimitError
from syllabify_lsp.engine.analysis import prefetch
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.engine.scan import ScannedPoem, scan_all
from syllabify_lsp.engine.titles import with_titles
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.markup.limits import MARKUP_CAPACITY

_SECONDS_A_LINE = 4e-4
_BETWEEN_FEET = {" ": " | ", WITHIN_WORD: "|", "": "|"}
_VOWEL = re.compile(r"(?i)[aeioà-æè-ïò-öù-ü]|(?<!q)u|y(?![aeiou])")

_Columns = Cache[Syllable, tuple[str, str]]


def run(options: Namespace, terminal: Terminal) -> int:
    def shown(show: Callable[[str, ScannedPoem], Result]) -> Iterator[Result]:
        work = partial(_scanned, show, inner_rhymes=options.output_format in ("json", "html"))
        return work_on_pieces(options, terminal, _poems, _seconds, work)

    if options.output_format == "json":
        from syllabify_lsp.api import poem_scan
        from syllabify_lsp.cli.output.json_output import to_json, write_array

        write_array(terminal, shown(lambda path, poem: to_json(poem_scan(path_text(path), poem))))
    elif options.output_format == "html":
        from syllabify_lsp.cli.output.scan_page import article, page

        terminal.write_entries(page(shown(lambda _, poem: article(poem))))
    else:
        columns = Cache(partial(_column, terminal.paint), 1 << 14)
        terminal.write_entries(shown(partial(_text, paint=terminal.paint, columns=columns)))
    return 0


def _poems(files: list[File]) -> list[tuple[str, Poem]]:
    for path, analysis in files:
        try:
            # Scansion needs far more memory than counting, so plain text gets no more room here.
            MARKUP_CAPACITY.check_text("\n".join(analysis.source))
        except LimitError as error:
            raise LimitError(f"{path_text(path)}: {error} for scan") from None
    prefetch([file.analysis for file in files], to_check=False)
    return [(path, poem) for path, it in files for poem in with_titles(it, it.poems())]


def _seconds(piece: tuple[str, Poem]) -> float:
    return len(piece[1].lines) * _SECONDS_A_LINE


def _scanned(
    show: Callable[[str, ScannedPoem], Result],
    engine: Engine,
    poems: Sequence[tuple[str, Poem]],
    inner_rhymes: bool,
) -> list[Result]:
    share = partial(_share, sum(map(_seconds, poems)) / 2)  # each step is about half of the work
    scanned = scan_all(engine, [poem for _, poem in poems], inner_rhymes=inner_rhymes, share=share)
    return [show(path, poem) for (path, _), poem in zip(poems, scanned, strict=True)]


def _share(
    seconds: float, work: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item]
) -> list[Result]:
    """One long poem would leave the other cores idle."""
    return list(parallel_map(work, items, lambda _: seconds / len(items), lambda _: None))


def _text(path: str, poem: ScannedPoem, paint: Paint, columns: _Columns) -> str:
    first, last = poem.poem.lines[0].row + 1, poem.poem.lines[-1].row + 1
    digits, letters = len(str(last)), max(map(len, poem.rhymes))
    margin = " " * (digits + letters + 3)
    place = paint("bold", f"{escape_path(path)}:{first}")
    heading = f"{place}  {escape_controls(' · '.join(caption(poem)))}"
    rows = ["", heading]
    for stanza in marked_stanzas(poem):
        rows.append("")
        if section := stanza[0].section:
            rows.append(margin + paint("bold", escape_controls(section)))
        for line in stanza:
            marks, words = _aligned(line, paint, columns)
            number = paint("dim", str(line.number).rjust(digits))
            aside = paint("dim", f"   ({escape_controls(line.notes)})") if line.notes else ""
            rows.append(margin + marks)
            rows.append(f"{number} {paint('rhyme', line.rhyme.ljust(letters))}  {words}{aside}")
    return "\n".join(rows) + "\n"


def _aligned(line: MarkedLine, paint: Paint, columns: _Columns) -> tuple[str, str]:
    """The marks and the words."""
    marks, words = "", escape_controls(line.unsaid)
    for syllable in line.syllables:
        above, below = columns[syllable]
        marks += above
        words += below
    slack = [paint("dim", between) for between in marks.rstrip().split(MARKS[True])]
    return paint("info", MARKS[True]).join(slack), words


def _column(paint: Paint, syllable: Syllable) -> tuple[str, str]:
    """Its mark, placed over its vowel, and its text, in the same width."""
    joint, lead, text, tail, _, opens_foot, marks, _ = syllable
    if opens_foot:
        joint = _BETWEEN_FEET[joint]
    written = escape_controls(lead + text + tail)
    if len(marks) == 1 and (vowel := _VOWEL.search(text)):
        lead += text[: vowel.start()]
    above = " " * (len(joint) + width(escape_controls(lead))) + marks
    spare = len(joint) + width(written) - len(above)
    return above + " " * spare, paint("dim", joint) + written + " " * -spare
