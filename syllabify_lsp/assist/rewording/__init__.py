"""Small changes of wording that bring a line to the length that its form wants."""

from syllabify_lsp.assist.rewording.choice import rewordings
from syllabify_lsp.assist.rewording.writing import Rewording

__all__ = ["Rewording", "rewordings"]
