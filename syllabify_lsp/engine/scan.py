"""The stress, metre, rhyme scheme and form of poems."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import call
from typing import Any, NamedTuple

from syllabify_lsp.core import Word
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.differences import Difference, differences
from syllabify_lsp.forms.form import UNNAMED
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.recognise import recognise
from syllabify_lsp.forms.rhymes import Rhymes, rhymes_of
from syllabify_lsp.forms.targets import line_fits
from syllabify_lsp.prosody.rhyme.inner import RhymingWords
from syllabify_lsp.prosody.scansion.poems import Scansion

# Gives what `work(items)` does, and may hand some of the items to other cores.
Share = Callable[[Callable[[Sequence[Any]], list[Any]], Sequence[Any]], Iterable[Any]]


class ScannedPoem(NamedTuple):
    poem: Poem
    words: list[tuple[Word, ...]]  # of each line
    scansion: Scansion
    rhymes: list[str]
    inner_rhymes: list[list[RhymingWords]]
    differences: list[Difference]  # from each line's counterpart, in a song
    form: str | None  # the declared one, or else the one that it is seen to keep


def scan_all(
    engine: Engine, poems: Sequence[Poem], *, inner_rhymes: bool = True, share: Share = call
) -> list[ScannedPoem]:
    scanner, rhymer = engine.prosody.scanner, engine.prosody.rhymer
    is_metrical = any(poem.form and poem.form.metre for poem in poems)
    read_lines = engine.prosody.reader.fully if is_metrical else engine.phonemizer.read
    read = iter(share(read_lines, [text for poem in poems for text in poem.english]))
    spoken = [[(line.text, next(read)) for line in poem.lines] for poem in poems]
    words_of = [[said for _, said in lines] for lines in spoken]

    def scan() -> list[Scansion]:
        return scanner.scan(spoken, [line_fits(poem, engine.prosody) for poem in poems])

    def rhyme() -> list[Rhymes]:
        return list(map(partial(rhymes_of, rhymer=rhymer, inner=inner_rhymes), poems, words_of))

    scansions, heard = share(lambda steps: [step() for step in steps], [scan, rhyme])
    forms = [engine.forms[name] for name in dict.fromkeys([*engine.settings.define, *engine.forms])]
    scanned = []
    for poem, words, scansion, (rhymes, inner) in zip(
        poems, words_of, scansions, heard, strict=True
    ):
        form = poem.form
        if form is None or form.name == UNNAMED:
            form = recognise(poem, words, scansion, rhymes, forms, engine.prosody)
            if form and form.repeats_words:
                known = poem._replace(form=form)
                rhymes, inner = rhymes_of(known, words, rhymer, inner=inner_rhymes)
        unlike = list(differences(poem, engine.prosody))
        name = form.name if form else None
        scanned.append(ScannedPoem(poem, words, scansion, rhymes, inner, unlike, name))
    return scanned
