import pytest

from syllabify_lsp.speech.speaker import Speaker


@pytest.fixture(scope="session")
def speaker():
    return Speaker()
