"""Write the lists in forms.md and rules.md from the definitions: python docs/generate.py"""

import re
from pathlib import Path

from syllabify_lsp import check
from syllabify_lsp.forms.catalogue import Forms
from syllabify_lsp.forms.summary import summary
from syllabify_lsp.rules.check import RULES
from syllabify_lsp.rules.rule import Rule

DOCS = Path(__file__).parent
_GENERATED = r"(?s)(?<=<!-- Written by generate.py -->\n).*(?=<!-- End of what it writes -->)"


def forms() -> str:
    rows = [
        f"| `{name}` | {summary(form)} | {form.description} |" for name, form in Forms().items()
    ]
    return "\n".join(["| Form | Asks for | |", "|---|---|---|", *rows, ""])


def rules() -> str:
    return "\n".join(_rule(RULES[name]) for name in sorted(RULES))


def _rule(rule: Rule) -> str:
    (found,) = check(rule.example, path="poem.md")
    return (
        f"### `{rule.name}`\n\n{rule.description} Default: `{rule.severity}`.\n\n"
        f"```markdown\n{rule.example}\n```\n\n"
        f"```console\npoem.md:{found.line}:{found.column}: {found.rule} {found.message}\n```\n"
    )


def page(name: str) -> str:
    """The page as it should stand."""
    generated = {"forms.md": forms, "rules.md": rules}[name]()
    return re.sub(_GENERATED, lambda _: f"\n{generated}\n", (DOCS / name).read_text("utf-8"))


if __name__ == "__main__":
    for name in ("forms.md", "rules.md"):
        (DOCS / name).write_text(page(name), "utf-8")
