"""`syllabify scan`."""

import re
from argparse import Namespace
from collections.abc import Iterator

from syllabify_lsp.api import poem_scan
from syllabify_lsp.assist.marks import MARKS, WITHIN_WORD, MarkedLine, caption, marked_stanzas
from syllabify_lsp.cli.escaping import inert, inert_path, path_text, width
from syllabify_lsp.cli.json_output import to_json, write_array
from syllabify_lsp.cli.reading import File, Files
from syllabify_lsp.cli.terminal import Paint, Terminal
from syllabify_lsp.cli.walk import STDIN
from syllabify_lsp.engine.scan import ScannedPoem, scan_all
from syllabify_lsp.forms.poem import Poem

# Enough for the tagger to work in large batches, and few enough to bound its memory.
_BATCH_LINES = 3_000
_BETWEEN_FEET = {" ": " | ", WITHIN_WORD: "|", "": "|"}
_VOWEL = re.compile(r"(?i)[aeioà-æè-ïò-öù-ü]|(?<!q)u|y(?![aeiou])")


def run(options: Namespace, terminal: Terminal) -> int:
    scanned = _scanned(Files(options, terminal, STDIN))
    if options.output_format == "json":
        records = (poem_scan(path_text(file.path), poem) for file, poem in scanned)
        write_array(terminal, map(to_json, records))
    elif options.output_format == "html":
        from syllabify_lsp.cli.scan_page import page

        for part in page(poem for _, poem in scanned):
            terminal.write(part)
    else:
        for index, (file, poem) in enumerate(scanned):
            terminal.write("\n" * (index > 0) + _text(file.path, poem, terminal.paint))
    return 0


def _scanned(files: Files) -> Iterator[tuple[File, ScannedPoem]]:
    """Batches run across files, as a folder of haiku has few lines in each."""
    batch: list[tuple[File, Poem, float]] = []
    lines = 0

    def scanned() -> Iterator[tuple[File, ScannedPoem]]:
        results = scan_all(batch[0][0].engine, [poem for _, poem, _ in batch])
        yield from zip([file for file, _, _ in batch], results, strict=True)
        files.advance(sum(share for _, _, share in batch))

    for file in files:
        poems = file.analysis.poems()
        for poem in poems:
            if batch and (lines >= _BATCH_LINES or file.engine is not batch[0][0].engine):
                yield from scanned()
                batch, lines = [], 0
            batch.append((file, poem, 1 / len(poems)))
            lines += len(poem.lines)
    if batch:
        yield from scanned()


def _text(path: str, poem: ScannedPoem, paint: Paint) -> str:
    first, last = poem.poem.lines[0].row + 1, poem.poem.lines[-1].row + 1
    digits, letters = len(str(last)), max(map(len, poem.rhymes))
    margin = " " * (digits + letters + 3)
    heading = f"{paint('bold', f'{inert_path(path)}:{first}')}  {inert(' · '.join(caption(poem)))}"
    rows = [heading.rstrip()]
    for stanza in marked_stanzas(poem):
        rows.append("")
        for line in stanza:
            marks, words = _aligned(line, paint)
            number = paint("dim", str(line.number).rjust(digits))
            aside = paint("dim", f"   ({line.metre})") if line.metre else ""
            rows.append(margin + marks)
            rows.append(f"{number} {paint('rhyme', line.rhyme.ljust(letters))}  {words}{aside}")
    return "\n".join(rows) + "\n"


def _aligned(line: MarkedLine, paint: Paint) -> tuple[str, str]:
    """The marks, each over its syllable's vowel, and the words."""
    marks, words = [], [inert(line.unsaid)]
    cell = marked = 0
    for syllable in line.syllables:
        joint = _BETWEEN_FEET[syllable.joint] if syllable.opens_foot else syllable.joint
        written = inert(syllable.lead + syllable.text + syllable.tail)
        vowel = _VOWEL.search(syllable.text)
        before = inert(syllable.lead + syllable.text[: vowel.start() if vowel else 0])
        over = max(marked, cell + len(joint) + width(before))
        mark = paint("info" if syllable.stressed else "dim", MARKS[syllable.stressed])
        marks.append(" " * (over - marked) + mark)
        words.append(paint("dim", joint) + written)
        cell, marked = cell + len(joint) + width(written), over + 1
    return "".join(marks), "".join(words)
