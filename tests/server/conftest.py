import pytest

from tests.wire import Wire


@pytest.fixture(autouse=True)
def no_personal_words(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


@pytest.fixture
def wire(no_personal_words):
    with Wire() as started:
        yield started
