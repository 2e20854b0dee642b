"""The repository's own GitHub workflows."""

import subprocess

from tests.editors.support import REPOSITORY, program


def test_actionlint_finds_no_fault():
    workflows = list((REPOSITORY / ".github" / "workflows").glob("*.yml"))
    assert workflows
    result = subprocess.run([program("actionlint"), *workflows], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")
