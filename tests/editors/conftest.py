import pytest

from tests.editors.support import REPOSITORY, Terminal


@pytest.fixture
def poems(tmp_path):
    """A project's folder."""
    (tmp_path / ".git").mkdir()
    return tmp_path


@pytest.fixture
def terminal(poems, tmp_path_factory):
    # The home folder holds sockets, whose paths must be short.
    home = tmp_path_factory.mktemp("home")
    terminal = Terminal(poems, home)
    (home / "syllabify").symlink_to(REPOSITORY)
    yield terminal
    terminal.close()
