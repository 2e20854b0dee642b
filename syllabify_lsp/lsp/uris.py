"""The files that an editor's URIs name."""

import re

from pygls.uris import to_fs_path

# RFC 8089 lets a URI name this machine so, where pygls would see a network share.
_LOCALHOST = re.compile("^file://localhost/", re.IGNORECASE)


def path_of(uri: str) -> str:
    """Empty for a buffer that is no file."""
    try:
        return to_fs_path(_LOCALHOST.sub("file:///", uri)) or ""
    except ValueError:
        return ""
