"""What a rule is, and what it is given."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from syllabify_lsp.core import Finding, Severity
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.targets import has_places, is_whole
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.prosody import Prosody


class Draft(NamedTuple):
    """A poem to check."""

    poem: Poem
    unfinished: bool = False  # more lines may be on their way

    @property
    def is_placed(self) -> bool:
        """Whether each line's place in the form is sure. With a line too few, none is."""
        return is_whole(self.poem) or (self.unfinished and has_places(self.poem))


class Rule(NamedTuple):
    name: str
    severity: Severity
    description: str  # its first sentence stands alone
    example: str  # Markdown that breaks it
    check: Callable[[Draft, Prosody], Iterable[Finding]] = lambda draft, prosody: ()
    # The lines whose words `check` asks for, so that those of many poems can be read at once.
    reads: Callable[[Draft], Iterable[Line]] = lambda draft: ()
    needs_form: bool = True
