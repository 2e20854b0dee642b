"""The stress, metre, rhyme scheme and form of poems."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import repeat, zip_longest
from operator import call
from typing import Any, NamedTuple

from syllabify_lsp.core import Word
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.differences import Difference, differences
from syllabify_lsp.forms.form import UNNAMED
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.recognise import recognise
from syllabify_lsp.forms.rhymes import Rhymes, rhymes_of
from syllabify_lsp.forms.targets import line_fits, metrical_lines
from syllabify_lsp.prosody.fit import LineFit
from syllabify_lsp.prosody.metre import MetricalLine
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
    asked = [pair for poem in poems for pair in zip_longest(poem.english, metrical_lines(poem))]
    read = list(share(partial(_read_and_fit, engine), asked))
    readings, fits = (said for said, _ in read), (fit for _, fit in read)
    spoken = [[(line.text, next(readings)) for line in poem.lines] for poem in poems]
    alone = [[next(fits) for _ in poem.lines] for poem in poems]
    words_of = [[said for _, said in lines] for lines in spoken]

    def scan() -> list[Scansion]:
        return scanner.scan(spoken, list(map(line_fits, poems, repeat(engine.prosody), alone)))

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


def _read_and_fit(
    engine: Engine, lines: Sequence[tuple[str, MetricalLine | None]]
) -> list[tuple[tuple[Word, ...], LineFit | None]]:
    """In one step, since a fit on another core would have to read its line again."""
    texts, metrical = [text for text, _ in lines], [wanted for _, wanted in lines if wanted]
    if not metrical:
        return [(said, None) for said in engine.phonemizer.read(texts)]
    words = engine.prosody.reader.fully(texts)
    fits = iter(engine.prosody.fitter.alone(metrical))
    return [(said, wanted and next(fits)) for said, (_, wanted) in zip(words, lines, strict=True)]
