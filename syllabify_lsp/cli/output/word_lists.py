"""Lists of words: in groups on a terminal, and else one to a line."""

import shutil
import sys
import textwrap
from collections.abc import Iterable

from syllabify_lsp.cli.output.terminal import Terminal


def write_words(words: list[str], titled: Iterable[tuple[str, str]], terminal: Terminal) -> None:
    """`titled` has the same words in their order on a page, each after the title of its group."""
    if not sys.stdout.isatty():
        terminal.write("".join(f"{word}\n" for word in words))
        return
    groups: dict[str, list[str]] = {}
    for title, word in titled:
        groups.setdefault(terminal.paint("bold", title), []).append(word)
    width = max(min(shutil.get_terminal_size().columns, 100), 22)
    fill = textwrap.TextWrapper(width, initial_indent="  ", subsequent_indent="  ").fill
    terminal.write("\n".join(f"{title}\n{fill(', '.join(it))}\n" for title, it in groups.items()))
