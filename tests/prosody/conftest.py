import pytest

from syllabify_lsp.prosody.scansion.poems import scan_poems
from syllabify_lsp.speech.phonemizer import Phonemizer


@pytest.fixture(scope="session")
def read():
    """A poem's text to the lines that `scan_poems` takes."""
    phonemizer = Phonemizer()

    def lines_of(poem):
        texts = poem.split("\n")
        return list(zip(texts, phonemizer.read(texts), strict=True))

    return lines_of


@pytest.fixture(scope="session")
def scan(read):
    return lambda poem: scan_poems([read(poem)])[0]
