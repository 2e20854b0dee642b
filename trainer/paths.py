"""Where the trainer reads and writes."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PREPARED = ROOT / "data" / "prepared"
CORPORA = PREPARED / "corpora"  # each file at OWNER/REPOSITORY/PATH
CHECKPOINTS = ROOT / "checkpoints"
NOTES = ROOT / "trainer" / "notes"
