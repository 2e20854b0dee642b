"""What there is to say about a word, and about the line that it stands in."""

import re
from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.hints import line_length
from syllabify_lsp.assist.marks import Syllable, marked_syllables
from syllabify_lsp.assist.places import Place, word_at
from syllabify_lsp.assist.scans import part_with
from syllabify_lsp.core import Reading, Span, Word, plural
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.engine.scan import ScannedPoem, scan_all
from syllabify_lsp.forms.differences import differences
from syllabify_lsp.forms.targets import line_fits, wanted_syllables
from syllabify_lsp.prosody.metre import metre_name
from syllabify_lsp.prosody.prosody import Prosody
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


def hover(
    place: Place, engine: Engine, *, markdown: bool, is_verse: bool = True
) -> tuple[Span, str] | None:
    (words,) = engine.phonemizer.read([place.line.text])
    word = word_at(words, place.offset)
    if word is None or not word.readings[0].syllables:
        return None
    writer = _Writer(markdown)
    chosen, about_line = word.readings[0], []
    if is_verse and len(words) > 1 and place.poem.tallies[place.number].usual <= _LONGEST_LINE:
        part = part_with(place)
        (scanned,) = scan_all(engine, [part], inner_rhymes=False)
        number = part.lines.index(place.line)
        said = scanned.scansion.lines[number]
        if said.metre and (used := said.readings[words.index(word)]) in word.readings:
            chosen = used
        about_line = [
            *(["---"] if markdown else []),
            _scanned_line(marked_syllables(place.line.text, words, said), writer),
            writer.text(_facts(place, scanned, number, engine.prosody)),
        ]
    paragraphs = [*_about_word(word, chosen, writer), *about_line]
    return place.line.span(word.start, word.end), "\n\n".join(paragraphs)


def _about_word(word: Word, chosen: Reading, writer: _Writer) -> Iterator[str]:
    yield _reading(chosen, writer)
    if others := [reading for reading in word.readings if reading != chosen][:_MOST_READINGS]:
        yield "Also " + "; ".join(_reading(other, writer) for other in others)
    if note := _SOURCES.get(chosen.source):
        yield note


def _reading(reading: Reading, writer: _Writer) -> str:
    levels = zip(reading.syllables, reading.stress, strict=True)
    spelled = "·".join(writer.syllable(syllable, level == "1") for syllable, level in levels)
    ipa = to_ipa(reading.phonemes, reading.accent)
    return f"{spelled} /{ipa}/, {plural(len(reading.stress), 'syllable')}"


def _scanned_line(syllables: Sequence[Syllable], writer: _Writer) -> str:
    written = []
    for syllable in syllables:
        bar = " | " if syllable.joint == " " else "|"
        written += [
            bar if syllable.opens_foot else syllable.joint,
            writer.text(syllable.lead),
            writer.syllable(syllable.text, syllable.stressed),
            writer.text(syllable.tail),
        ]
    return "".join(written)


def _facts(place: Place, scanned: ScannedPoem, number: int, prosody: Prosody) -> str:
    said, rhyme = scanned.scansion.lines[number], scanned.rhymes[number]
    fit = line_fits(scanned.poem, prosody)[number]
    tally, wanted = place.poem.tallies[place.number], wanted_syllables(place.poem)[place.number]
    count, expected, _ = line_length(tally, wanted, fit)
    if said.metre and not (wanted or fit):
        count = len(said.syllables)
    facts = [plural(count, "syllable")]
    if place.poem.is_song:
        (difference,) = differences(place.poem.part(slice(place.number, place.number + 1)), prosody)
        facts += filter(None, [difference.in_words])
    elif expected:
        facts.append(f"expected {expected}")
    elif fit and fit.fault:
        facts.append("out of metre")
    if said.metre and said.feet:
        facts.append(metre_name(said.metre, said.feet))
    if scanned.rhymes.count(rhyme) > 1:
        facts.append(f"rhyme {rhyme}")
    named = scanned.form and (place.poem.form or scanned.poem == place.poem)
    return f"{scanned.form}: {', '.join(facts)}" if named else ", ".join(facts)
