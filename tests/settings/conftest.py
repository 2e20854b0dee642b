import pytest


@pytest.fixture(autouse=True)
def _no_personal_words(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
