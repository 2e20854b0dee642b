"""The findings that a collection has accepted for now.

One is known by its file, its rule and the text of its line, so it survives lines moving.
That text is kept under "about", a key that the reader of JSON collections takes for no poem.
"""

import json
import os
import unicodedata
from collections import Counter

from syllabify_lsp.cli.findings import Checked, Reported
from syllabify_lsp.cli.output.escaping import path_text
from syllabify_lsp.cli.output.json_output import to_json
from syllabify_lsp.cli.repository import relative_path
from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.markup.files import read_text

Entries = dict[str, Counter[tuple[str, str]]]  # by path, then by rule and text


class Baseline:
    def __init__(self, path: str, *, renewing: bool) -> None:
        """A file that is to be renewed is read too, lest a slip of the hand overwrite a poem."""
        self.path = path
        self.known = 0  # findings held back
        self.unmatched = 0  # entries whose findings are gone
        self._renewing = renewing
        self._renewed: Entries = {}
        self._folder = os.path.dirname(os.path.abspath(path))
        self._entries = {} if renewing and not os.path.exists(path) else _read(path)

    def new_findings(self, checked: Checked) -> list[Reported]:
        name = path_text(relative_path(checked.path, self._folder))
        name = unicodedata.normalize("NFC", name)  # macOS and Linux may differ
        accepted = self._entries.pop(name, Counter())
        keys = [(each.problem.rule, _folded(each.text)) for each in checked.reported]
        if self._renewing and keys:
            accepted = Counter(keys)
            self._renewed[name] = accepted.copy()
        new = []
        for key, each in zip(keys, checked.reported, strict=True):
            if accepted[key]:
                accepted[key] -= 1
            else:
                new.append(each)
        self.known += len(keys) - len(new)
        if not self._renewing:
            self.unmatched += accepted.total()
        return new

    def write(self) -> None:
        """Files that this run did not check keep their entries, for as long as they exist."""
        from syllabify_lsp.settings.saving import write_atomically

        kept = {
            name: accepted
            for name, accepted in self._entries.items()
            if os.path.exists(os.path.join(self._folder, name))
        }
        rows = [
            to_json({"path": name, "rule": rule, "about": text})
            for name, accepted in sorted((kept | self._renewed).items())
            for rule, text in sorted(accepted.elements())
        ]
        write_atomically(self.path, "[\n" + ",\n".join(rows) + "\n]\n" if rows else "[]\n")


def _folded(text: str) -> str:
    """Without the changes that editors make unasked."""
    text = " ".join(text.encode(errors="replace").decode().split())
    return unicodedata.normalize("NFC", text).translate(str.maketrans("‘’“”", "''\"\""))


def _read(path: str) -> Entries:
    entries: Entries = {}
    try:
        text = read_text(path)
        rows = json.loads(text) if text.strip() else []
        if not isinstance(rows, list):
            raise TypeError
        for row in rows:
            name = unicodedata.normalize("NFC", row["path"])
            entries.setdefault(name, Counter())[row["rule"].strip(), _folded(row["about"])] += 1
        return entries
    except SyllabifyError as error:
        cause = str(error)
    except (ValueError, RecursionError) as error:
        cause = f"not a baseline: {error}"
    except (TypeError, KeyError, AttributeError):
        cause = 'not a baseline: expected a list of {"path", "rule", "about"}'
    raise SyllabifyError(f"{path_text(path)}: {cause}")
