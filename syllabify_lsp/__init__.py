"""Syllables, stress, metre and rhyme of English verse."""

from typing import TYPE_CHECKING

from syllabify_lsp.core import SyllabifyError

__version__ = "0.1.0"
__all__ = ["SyllabifyError", "check", "count", "pronounce", "scan"]

if TYPE_CHECKING:
    from syllabify_lsp.api import check, count, pronounce, scan
else:

    def __getattr__(name):
        # Every import of a submodule passes through here, and most need no API.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from syllabify_lsp import api

        return getattr(api, name)

    def __dir__():
        return sorted({*globals(), *__all__})
