"""Where the trainer reads and writes. Git ignores all three folders."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PREPARED = ROOT / "data" / "prepared"
CORPORA = PREPARED / "corpora"  # each file at OWNER/REPOSITORY/PATH
CHECKPOINTS = ROOT / "checkpoints"
