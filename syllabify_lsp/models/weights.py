"""The file that holds a network: a checksum, one line of JSON, then half-precision arrays.

NumPy's own archive would do, but importing `zipfile` takes longer than counting a thousand words.
"""

import json
import math
import mmap
import os
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.models.arrays import Array, Weights

_DAMAGED = "damaged, or not a file of weights"


class Network(NamedTuple):
    weights: Weights
    about: dict[str, Any]  # its architecture and vocabulary


def save_network(
    path: str | os.PathLike[str], kind: str, weights: Mapping[str, Array], about: Mapping[str, Any]
) -> None:
    """Write NumPy arrays to `path`, in one step, so that no reader sees half a file."""
    shapes = {name: array.shape for name, array in weights.items()}
    header = json.dumps({"kind": kind, "about": dict(about), "shapes": shapes}).encode()
    body = b"".join([header, b"\n", *(array.astype("<f2").tobytes() for array in weights.values())])
    draft = f"{path}.part"
    with open(draft, "wb") as file:
        file.write(_checksum(body) + body)
    os.replace(draft, path)


def load_network(path: str | os.PathLike[str], kind: str, table: str = "") -> Network:
    """Read what `save_network` wrote, as single-precision arrays.

    The array named `table` stays as it is stored, since `arrays.rows` needs little of it.
    """
    try:
        with open(path, "rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except OSError as error:
        raise SyllabifyError(f"{path}: cannot read the weights: {error.strerror}") from None
    except ValueError:  # an empty file cannot be mapped
        raise SyllabifyError(f"{path}: {_DAMAGED}") from None
    end = data.find(b"\n")
    if data[:8] != _checksum(memoryview(data)[8:]) or end < 0:
        raise SyllabifyError(f"{path}: {_DAMAGED}")
    header = json.loads(data[8:end])
    if header["kind"] != kind:
        raise SyllabifyError(f"{path}: holds a {header['kind']}, not a {kind}")
    values = np.frombuffer(data, "<f2", offset=end + 1)
    if not table:  # one large array takes half as long to fill as many small ones
        values = values.astype(np.float32)
    weights = {}
    for name, shape in header["shapes"].items():
        size = math.prod(shape)
        stored, values = values[:size].reshape(shape), values[size:]
        weights[name] = stored if name == table else stored.astype(np.float32, copy=False)
    return Network(weights, header["about"])


def _checksum(body: bytes | memoryview) -> bytes:
    return b"%08x" % zlib.crc32(body)
