"""Where the trainer reads and writes. Git ignores all three folders."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PREPARED = ROOT / "data" / "prepared"
CORPORA = PREPARED / "corpora"  # each file at OWNER/REPOSITORY/PATH
CHECKPOINTS = ROOT / "checkpoints"
NOTES = ROOT / "trainer" / "notes"

# Among the corpora, the two books that the rules are measured on.
SONNETS = "quadrismegistus/prosodic/corpora/corppoetry_en/en.shakespeare.txt"
LIMERICKS = "GITenberg/The-Book-of-Nonsense_982/982.txt"
