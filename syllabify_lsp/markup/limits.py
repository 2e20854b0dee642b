"""How large and how deep a text may be. Each limit is far above what verse needs."""

from syllabify_lsp.core import LimitError

MAX_FILE_BYTES = 64_000_000
MAX_LINE = 100_000
MAX_WORD = 1_000
MAX_NESTING = 100
MAX_FRONT_MATTER_ROWS = 20_000


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"larger than the limit of {MAX_FILE_BYTES // 10**6} MB")


def overlong(text: str) -> str | None:
    """Which limit a line of text is past, if any."""
    if len(text) > MAX_LINE:
        return f"is longer than the limit of {MAX_LINE:,} characters"
    if len(text) > MAX_WORD and max(map(len, text.split()), default=0) > MAX_WORD:
        return f"has a word longer than the limit of {MAX_WORD:,} characters"
    return None


def too_deep(row: int) -> LimitError:
    return LimitError(f"line {row + 1} is nested deeper than the limit of {MAX_NESTING}")
