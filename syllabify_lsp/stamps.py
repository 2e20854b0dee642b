"""Telling whether a file has changed, without reading it."""

import os
from stat import S_ISDIR


def file_stamp(path: str) -> tuple[int, ...] | None:
    """None where there is no file. A copy may keep the size and the mtime, but not the ctime."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    if S_ISDIR(status.st_mode):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
