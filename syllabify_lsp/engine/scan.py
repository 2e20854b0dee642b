"""The stress, metre, rhyme scheme and form of poems."""

from collections.abc import Sequence
from typing import NamedTuple

from syllabify_lsp.core import Word
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.differences import Difference, differences
from syllabify_lsp.forms.form import UNNAMED
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.recognise import recognise
from syllabify_lsp.forms.rhymes import RhymingWords, rhymes_of
from syllabify_lsp.forms.targets import line_fits
from syllabify_lsp.prosody.scansion.poems import Scansion


class ScannedPoem(NamedTuple):
    poem: Poem
    words: list[tuple[Word, ...]]  # of each line
    scansion: Scansion
    rhymes: list[str]
    inner_rhymes: list[list[RhymingWords]]
    differences: list[Difference]  # from each line's counterpart, in a song
    form: str | None  # the declared one, or else the one that it is seen to keep


def scan_all(engine: Engine, poems: Sequence[Poem]) -> list[ScannedPoem]:
    scanner, rhymer = engine.prosody.scanner, engine.prosody.rhymer
    read = iter(engine.phonemizer.read([text for poem in poems for text in poem.english]))
    spoken = [[(line.text, next(read)) for line in poem.lines] for poem in poems]
    fits = [line_fits(poem, engine.prosody) for poem in poems]
    unfitted = [lines for lines, poem_fits in zip(spoken, fits, strict=True) if not any(poem_fits)]
    free = iter(scanner.scan(unfitted))
    forms = [engine.forms[name] for name in dict.fromkeys([*engine.settings.define, *engine.forms])]
    scanned = []
    for poem, lines, poem_fits in zip(poems, spoken, fits, strict=True):
        scansion = scanner.scan_as_fitted(lines, poem_fits) if any(poem_fits) else next(free)
        words = [said for _, said in lines]
        rhymes, inner = rhymes_of(poem, words, rhymer)
        form = poem.form
        if form is None or form.name == UNNAMED:
            form = recognise(poem, words, scansion, rhymes, forms, engine.prosody)
        unlike = list(differences(poem, engine.prosody))
        name = form.name if form else None
        scanned.append(ScannedPoem(poem, words, scansion, rhymes, inner, unlike, name))
    return scanned
