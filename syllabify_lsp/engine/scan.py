"""The stress, metre, rhyme scheme and form of poems."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from syllabify_lsp.core import Word
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.recognise import recognise
from syllabify_lsp.prosody.scansion.poems import Scansion


class ScannedPoem(NamedTuple):
    poem: Poem
    words: list[tuple[Word, ...]]  # of each line
    scansion: Scansion
    rhymes: list[str]
    form: str | None  # the declared one, or else the one that it is seen to keep


def scan_all(engine: Engine, poems: Sequence[Poem]) -> list[ScannedPoem]:
    read = iter(engine.phonemizer.read([text for poem in poems for text in poem.english]))
    words = [list(islice(read, len(poem.lines))) for poem in poems]
    scansions = engine.prosody.scanner.scan(
        [
            [(line.text, said) for line, said in zip(poem.lines, poem_words, strict=True)]
            for poem, poem_words in zip(poems, words, strict=True)
        ]
    )
    forms = [*engine.settings.define.values(), *engine.forms.values()]
    rhymer, scanned = engine.prosody.rhymer, []
    for poem, poem_words, scansion in zip(poems, words, scansions, strict=True):
        rhymes = rhymer.scheme([poem_words[stanza] for stanza in poem.stanza_slices])
        form = poem.form or recognise(poem, poem_words, scansion, rhymes, forms, rhymer)
        scanned.append(ScannedPoem(poem, poem_words, scansion, rhymes, form.name if form else None))
    return scanned
