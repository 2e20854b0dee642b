import os

import pytest

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's links, modes or signals")
