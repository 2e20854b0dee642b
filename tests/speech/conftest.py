import pytest

from syllabify_lsp.speech.phonemizer import Phonemizer


@pytest.fixture(scope="session")
def phonemizer():
    return Phonemizer()
