"""The language model, by what it prefers."""

import subprocess
import sys

import numpy as np
import pytest

from syllabify_lsp.core import DamagedError
from syllabify_lsp.models.language.counts import Shares
from syllabify_lsp.models.language.model import Gap, LanguageModel
from syllabify_lsp.models.language.storage import pack_arrays, read_arrays
from syllabify_lsp.models.language.vocabulary import tokens

MODEL = LanguageModel()


@pytest.mark.parametrize(
    ("gap", "apt", "inapt"),
    [
        (Gap("somebody is knocking at the"), "door", "for"),
        (Gap("The kitchen light was", "all evening"), "on", "upon"),
        (Gap("she sent me a text", "yesterday"), "message", "meadow"),
        (Gap("and eat", "apple"), "an", "a"),
    ],
)
def test_a_word_is_scored_by_both_sides_of_its_gap(gap, apt, inapt):
    likeliest = MODEL.likeliest(gap, 30)
    assert apt in likeliest
    assert inapt not in likeliest[: likeliest.index(apt)]


def test_a_line_in_order_beats_its_words_out_of_order():
    right, wrong = MODEL.score_lines(
        ["my sun is low behind the hill", "sun is low behind the hill my"]
    )
    assert right > wrong + 5


def test_a_line_has_the_same_score_in_any_batch():
    lines = ["the old pond", "the old", "", "the old pond", "qzx 12 🐸", "and so on " * 60] * 5
    alone = [MODEL.score_lines([line], ["A frog jumps"])[0] for line in lines]
    assert MODEL.score_lines(lines, ["A frog jumps"]) == pytest.approx(alone, abs=0.01)
    assert MODEL.score_lines([]) == []


def test_the_line_above_counts():
    at_sea, indoors = (
        MODEL.evidence(["waves", "stairs"], Gap("and down the", above=[above])).network
        for above in (
            "The ship sailed out upon the stormy sea",
            "She left her room and shut the door",
        )
    )
    assert at_sea[0] - at_sea[1] > indoors[0] - indoors[1]


def test_similarity():
    ((ocean, table, unknown),) = MODEL.similarity(["Sea"], ["ocean", "table", "qzx"])
    assert ocean > 0.5 > table
    assert unknown == 0
    assert MODEL.knows("Café")
    assert not MODEL.knows("qzx")


def test_rhyme_shares():
    light, kite, table = MODEL.rhyme_share("night", ["light", "kite", "table"])
    assert light > kite >= table == 0


def test_tokens():
    assert tokens("“It’s a naïve—half-mad, *plan*!”") == [
        *("it's", "a", "naive", ",", "half", "mad", ",", "plan")
    ]


def test_shares_survive_storage():
    arrays = Shares.arrays(np.array([1 << 40, 7]), np.array([0.5, 0.01]))
    shares = Shares(read_arrays(pack_arrays(arrays)))
    assert shares.get(np.array([7, 8, 1 << 40, 1 << 41])) == pytest.approx([0.01, 0, 0.5, 0], 0.04)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(DamagedError):
        LanguageModel(str(tmp_path / "gone")).knows("pond")


def test_counting_and_checking_never_load_it():
    script = (
        "import sys, syllabify_lsp as s; text = 'the snarfling cat\\nsat on the log';"
        "s.count(text); assert s.check(text, form='heroic-couplet');"
        "assert 'syllabify_lsp.models.language' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
