"""Small changes of wording that bring a line to the length that its form wants."""

from syllabify_lsp.assist.fixes.choice import rewordings
from syllabify_lsp.assist.fixes.writing import Rewording

__all__ = ["Rewording", "rewordings"]
