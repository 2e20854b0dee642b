import pytest

from syllabify_lsp.speech.phonemizer import Phonemizer
from tests.poems import ENGINE


@pytest.fixture(scope="session")
def read():
    """A poem's text to the lines that the scanner takes."""
    phonemizer = Phonemizer()

    def lines_of(poem):
        texts = poem.split("\n")
        return list(zip(texts, phonemizer.read(texts), strict=True))

    return lines_of


@pytest.fixture(scope="session")
def scan(read):
    return lambda poem: ENGINE.prosody.scanner.scan([read(poem)])[0]
