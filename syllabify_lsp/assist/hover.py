"""What there is to say about a word, and about the line that it stands in."""

import re
from collections.abc import Iterator

from syllabify_lsp.assist.marks import marked_syllables
from syllabify_lsp.assist.places import Place, word_at
from syllabify_lsp.assist.scans import pieces, scan
from syllabify_lsp.core import Reading, Span, Word, plural
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.wants import wanted_syllables
from syllabify_lsp.prosody.metre import metre_name
from syllabify_lsp.speech.ipa import to_ipa

_LONGEST_LINE = 30  # syllables; a longer one is prose
_MOST_READINGS = 4
_MARKUP = (
    r"[\\`*_{}\[\]<>#|~&!$@]|:(?=\S)|\.(?=\w)|^[-+=]"  # and what would make a link of an address
)
_SOURCES = {
    "model": "A guess: no dictionary has this word.",
    "user": "Counted as your word list says.",
}


class _Writer:
    """Markdown, or plain text with capitals for bold."""

    def __init__(self, markdown: bool) -> None:
        self.markdown = markdown

    def text(self, text: str) -> str:
        return re.sub(_MARKUP, r"\\\g<0>", text) if self.markdown else text

    def syllable(self, text: str, stressed: bool) -> str:
        if not self.markdown:
            return text.upper() if stressed else text.lower()
        # Emphasis cannot open or close on punctuation, as in 'tis.
        bold = r"**\g<0>**" if stressed else r"\g<0>"
        return re.sub(r"[^\W_](?:.*[^\W_])?", bold, self.text(text))


def hover(place: Place, engine: Engine, *, markdown: bool) -> tuple[Span, str] | None:
    (words,) = engine.speaker.read([place.line.text])
    word = word_at(words, place.offset)
    if word is None or not word.readings[0].syllables:
        return None
    writer = _Writer(markdown)
    paragraphs = list(_about_word(word, writer))
    if len(words) > 1 and place.poem.tallies[place.number].usual <= _LONGEST_LINE:
        paragraphs += ["---"] * markdown + list(_about_line(place, engine, writer))
    return place.line.span(word.start, word.end), "\n\n".join(paragraphs)


def _about_word(word: Word, writer: _Writer) -> Iterator[str]:
    usual, *others = word.readings
    yield _reading(usual, writer)
    if others:
        yield "Also " + "; ".join(_reading(other, writer) for other in others[:_MOST_READINGS])
    if note := _SOURCES.get(usual.source):
        yield note


def _reading(reading: Reading, writer: _Writer) -> str:
    spelled = "·".join(map(writer.text, reading.syllables))
    parts = [f"{spelled} /{to_ipa(reading.phonemes)}/", plural(len(reading.stress), "syllable")]
    if len(reading.stress) > 1:
        levels = zip(reading.syllables, reading.stress, strict=True)
        said = (
            syllable.upper() if level == "1" else syllable.lower() for syllable, level in levels
        )
        parts.append("-".join(map(writer.text, said)))
    return ", ".join(parts)


def _about_line(place: Place, engine: Engine, writer: _Writer) -> Iterator[str]:
    piece = next(piece for piece in pieces(place.poem) if place.line in piece.lines)
    (scanned,) = scan(engine, [piece])
    number = piece.lines.index(place.line)
    said, rhyme = scanned.scansion.lines[number], scanned.rhymes[number]
    written = []
    for syllable in marked_syllables(place.line.text, scanned.words[number], said):
        written += [
            (" | " if syllable.joint == " " else "|") if syllable.opens_foot else syllable.joint,
            writer.text(syllable.lead),
            writer.syllable(syllable.text, syllable.stressed),
            writer.text(syllable.tail),
        ]
    yield "".join(written)

    tally, wanted = place.poem.tallies[place.number], wanted_syllables(place.poem)[place.number]
    count = wanted.nearest(tally) if wanted and not wanted.miss(tally) else tally.usual
    facts = [plural(len(said.syllables) if said.metre and not wanted else count, "syllable")]
    if wanted and wanted.miss(tally):
        facts.append(f"expected {wanted}")
    if said.metre and said.feet:
        facts.append(metre_name(said.metre, said.feet))
    if scanned.rhymes.count(rhyme) > 1:
        facts.append(f"rhyme {rhyme}")
    if form := place.poem.form.name if place.poem.form else piece == place.poem and scanned.form:
        facts.append(writer.text(form))
    yield ", ".join(facts)
