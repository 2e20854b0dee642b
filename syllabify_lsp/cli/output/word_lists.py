"""Groups of words, laid out for a terminal."""

import shutil
import textwrap

from syllabify_lsp.cli.output.terminal import Paint


def word_page(groups: dict[str, list[str]], paint: Paint) -> str:
    width = max(min(shutil.get_terminal_size().columns, 100), 22)
    fill = textwrap.TextWrapper(width, initial_indent="  ", subsequent_indent="  ").fill
    return "\n".join(
        f"{paint('bold', title)}\n{fill(', '.join(words))}\n" for title, words in groups.items()
    )
