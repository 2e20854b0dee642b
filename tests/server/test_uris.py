import os

import pytest

from syllabify_lsp.lsp.buffer import path_of


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///poems/a%20b.md", "/poems/a b.md"),
        ("file:/poems/a.md", "/poems/a.md"),
        ("file://localhost/poems/a.md", "/poems/a.md"),
        ("FILE://LocalHost/poems/caf%C3%A9.md", "/poems/café.md"),
        ("file://localhost/C%3A/poems/a.md", "c:/poems/a.md"),
        ("file://localhost.example/poems/a.md", "//localhost.example/poems/a.md"),
        ("untitled:Untitled-1", ""),
        ("git://localhost/poems/a.md", ""),
        ("file://[/poems/a.md", ""),
    ],
)
def test_the_path_of_a_uri(uri, path):
    assert path_of(uri) == path.replace("/", os.sep)
