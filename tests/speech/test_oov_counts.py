"""The counts that are worked out ahead must be those that the guesser would give."""

import subprocess
import sys
from pathlib import Path

import pytest

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.models.pronouncer import load_pronouncer
from syllabify_lsp.models.weights import save_network
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.lexicon.guess import Guesser
from syllabify_lsp.speech.lexicon.oov_counts import OOV_COUNTS, OovCounts
from syllabify_lsp.speech.phonemizer import Phonemizer


def test_the_table_is_as_new_as_the_weights():
    table = OovCounts()
    words = list(table)[::250]
    assert len(words) > 2000
    assert Guesser(Lexicon()).counts(words) == list(map(table.counts, words))


def test_a_damaged_table_is_named(tmp_path):
    whole = Path(OOV_COUNTS).read_bytes()
    (tmp_path / "oov-counts.bin").write_bytes(whole[:1000] + bytes(8) + whole[1008:])
    with pytest.raises(SyllabifyError, match=r"oov-counts\.bin: .* damaged"):
        OovCounts(str(tmp_path / "oov-counts.bin"))


def test_a_common_word_outside_the_lexicon_needs_no_network():
    script = (
        "import sys, syllabify_lsp as s;"
        "print(s.count('plenteous contumacy')[0].count, 'numpy' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "7 False\n"


def test_the_users_own_weights_overrule_the_table(tmp_path):
    weights, about = load_pronouncer(None)
    doubled = weights | {"nuclei": weights["nuclei"][:, [0, 2, 1, 3]]}
    save_network(tmp_path / "doubled.weights", "pronouncer", doubled, about)
    lines = ["hatband", "(hatband)[1]"]
    assert [it.usual for it in Phonemizer().tally(lines)] == [2, 2]
    own = Phonemizer(weights=str(tmp_path / "doubled.weights"))
    assert [it.usual for it in own.tally(lines)] == [4, 4]
