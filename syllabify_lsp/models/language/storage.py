"""The language model's file: a container whose sections are compressed arrays."""

import json
import os
import zlib
from collections.abc import Mapping

import numpy as np

from syllabify_lsp.container import Layout
from syllabify_lsp.core import RESOURCES
from syllabify_lsp.models.arrays import Array, Weights

LANGUAGE_MODEL = os.path.join(RESOURCES, "language.bin")
LAYOUT = Layout("language model", ("words", "vectors", "network", "pairs", "triples", "rhymes"))


def pack_arrays(arrays: Mapping[str, Array]) -> bytes:
    """The first bytes of all an array's numbers go together, and so on, which compresses well."""
    header = json.dumps({name: (it.dtype.str, it.shape) for name, it in arrays.items()})
    bodies = [it.ravel().view(np.uint8).reshape(it.size, -1).T.tobytes() for it in arrays.values()]
    return zlib.compress(b"".join([header.encode(), b"\n", *bodies]), 9)


def read_arrays(section: bytes) -> Weights:
    unpacked = zlib.decompress(section)
    start = unpacked.index(b"\n") + 1
    rest, arrays = np.frombuffer(unpacked, np.uint8, offset=start), {}
    for name, (kind, shape) in json.loads(unpacked[:start]).items():
        width = np.dtype(kind).itemsize
        own, rest = np.split(rest, [width * np.prod(shape)])
        arrays[name] = own.reshape(width, -1).T.copy().view(kind).reshape(shape)
    return arrays
