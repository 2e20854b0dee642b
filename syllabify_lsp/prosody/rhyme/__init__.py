"""Rhyme: whether two lines rhyme and how, and the rhyme scheme of a poem."""

from syllabify_lsp.prosody.rhyme.kinds import RhymeKind, rhyme_kind
from syllabify_lsp.prosody.rhyme.scheme import rhyme_scheme

__all__ = ["RhymeKind", "rhyme_kind", "rhyme_scheme"]
