"""Where the trainer reads and writes, and how."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PREPARED = ROOT / "data" / "prepared"
CORPORA = PREPARED / "corpora"  # each file at OWNER/REPOSITORY/PATH
CHECKPOINTS = ROOT / "checkpoints"
NOTES = ROOT / "trainer" / "notes"


def list_rows(name: str) -> list[str]:
    """Of a list in trainer/, less its comments and blank lines."""
    rows = (ROOT / "trainer" / name).read_text("utf-8").splitlines()
    return [row for row in rows if row and not row.startswith("#")]


def replace_file(path: str, contents: bytes) -> None:
    """In one step, since a running server may have the old file mapped."""
    draft = Path(path + ".part")
    draft.write_bytes(contents)
    draft.replace(path)
