import re

import numpy as np
import pytest

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.models import counter
from syllabify_lsp.models.predict import Predictor
from syllabify_lsp.models.pronouncer import SHIPPED, load_pronouncer
from syllabify_lsp.models.weights import load_network, save_network


def test_a_saved_network_loads_as_it_was(tmp_path):
    weights = {"matrix": np.arange(6).reshape(2, 3) / 4, "bias": np.array([-1.5])}
    save_network(tmp_path / "a.weights", "toy", weights, {"sounds": ["AA1"]})
    loaded = load_network(tmp_path / "a.weights", "toy")
    assert loaded.about == {"sounds": ["AA1"]}
    assert {name: w.tolist() for name, w in loaded.weights.items()} == {
        "matrix": [[0, 0.25, 0.5], [0.75, 1, 1.25]],
        "bias": [-1.5],
    }


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: b"00000000",
        lambda whole: b"an old silent pond\n",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:-1] + bytes([whole[-1] ^ 1]),
    ],
    ids=["empty", "only a checksum", "text", "cut short", "one bit changed"],
)
def test_damaged_weights_are_named(tmp_path, damage):
    path = tmp_path / "mine.weights"
    with open(SHIPPED, "rb") as shipped:
        path.write_bytes(damage(shipped.read()))
    with pytest.raises(SyllabifyError, match=re.escape(f"{path}: damaged")):
        Predictor(str(path)).counts(["yeet"])


@pytest.mark.parametrize("name", ["gone.weights", "."])
def test_unreadable_weights_are_named(tmp_path, name):
    path = str(tmp_path / name)
    with pytest.raises(SyllabifyError, match=re.escape(f"{path}: cannot read")):
        Predictor(path).readings(["yeet"])


def test_another_kind_of_network_is_refused():
    with pytest.raises(SyllabifyError, match="holds a counter, not a pronouncer"):
        Predictor(counter.SHIPPED).counts(["yeet"])


def test_the_users_pronouncer_takes_the_place_of_both_shipped_networks(tmp_path):
    weights, about = load_pronouncer(None)
    swapped = weights | {"nuclei": weights["nuclei"][:, [1, 0, 2, 3]]}  # it counts consonants
    path = str(tmp_path / "mine.weights")
    save_network(path, "pronouncer", swapped, about)
    assert Predictor().counts(["blick"]) == [(1,)]
    assert Predictor(path).counts(["blick"]) == [(4,)]
    assert len(Predictor(path).readings(["blick"])[0][0].stress) == 4
