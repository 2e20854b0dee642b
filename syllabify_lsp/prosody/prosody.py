"""The models and caches of metre, rhyme and scansion, which last as long as an engine."""

from functools import cached_property
from typing import TYPE_CHECKING

from syllabify_lsp.prosody.reader import LineReader
from syllabify_lsp.speech.phonemizer import Phonemizer

if TYPE_CHECKING:
    from syllabify_lsp.prosody.fitter import Fitter
    from syllabify_lsp.prosody.licence import Variants
    from syllabify_lsp.prosody.odds import BeatOdds
    from syllabify_lsp.prosody.rhyme.rhymer import Rhymer
    from syllabify_lsp.prosody.scansion.poems import Scanner
    from syllabify_lsp.prosody.tune import Tunes
    from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus


class Prosody:
    """Each part is imported at its first use. A haiku needs none, and only `scanner` NumPy."""

    def __init__(self, phonemizer: Phonemizer) -> None:
        self.phonemizer = phonemizer
        self.reader = LineReader(phonemizer)

    @cached_property
    def thesaurus(self) -> "Thesaurus":
        from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus

        return Thesaurus(self.phonemizer.tagger)

    @cached_property
    def fitter(self) -> "Fitter":
        from syllabify_lsp.prosody.fitter import Fitter

        return Fitter(self.reader, self._variants, self._odds)

    @cached_property
    def rhymer(self) -> "Rhymer":
        from syllabify_lsp.prosody.rhyme.rhymer import Rhymer

        return Rhymer(self.phonemizer)

    @cached_property
    def scanner(self) -> "Scanner":
        from syllabify_lsp.prosody.scansion.poems import Scanner
        from syllabify_lsp.prosody.scansion.stress import load_tagger

        return Scanner(load_tagger(), self._variants, self._odds)

    @cached_property
    def tunes(self) -> "Tunes":
        from syllabify_lsp.prosody.tune import Tunes

        return Tunes(self.phonemizer, self._variants)

    @cached_property
    def _variants(self) -> "Variants":
        from syllabify_lsp.prosody.licence import Variants

        return Variants()

    @cached_property
    def _odds(self) -> "BeatOdds":
        from syllabify_lsp.prosody.odds import BeatOdds

        return BeatOdds()
