"""The choice of a homograph's reading. `context-speech.tsv` has the cases of each sense."""

import re
import subprocess
import sys

import pytest

from syllabify_lsp import check, scan
from syllabify_lsp.speech.normalize.homographs import HOMOGRAPHS, senses_of
from syllabify_lsp.speech.tagging import TAGS, tokens_of


def test_each_sense_in_the_table_has_a_reading_and_known_tags(phonemizer):
    for word in HOMOGRAPHS:
        readings = phonemizer.lexicon.readings(word)
        for sense in senses_of(word):
            is_said = any(re.search(sense.sounds, reading.phonemes) for reading in readings)
            assert is_said or word[:-1] in HOMOGRAPHS, word
            assert set(sense.tags) <= set(TAGS), word


def test_a_lines_tags_do_not_depend_on_its_neighbours(phonemizer):
    lines = [tokens_of(line) for line in ("wind the", "", "clock, the wind")]
    for line, together in zip(lines, phonemizer.tagger.tag(lines), strict=True):
        (alone,) = phonemizer.tagger.tag([line])
        assert together == [pytest.approx(chances, abs=1e-4) for chances in alone]


def test_a_metre_may_choose_the_other_reading():
    line = "Of all thy love a record shall be kept"
    other = "Of all thy love the sole record is lost"
    for text, start, marks in (line, 5, "+-"), (other, 6, "-+"):
        assert not check(text, form="iambic-pentameter")
        (scanned,) = scan(text, form="iambic-pentameter")[0].lines
        assert scanned.stress[start:].startswith(marks)


def test_a_rhyme_may_choose_the_other_reading():
    assert not check(
        "I leave the sorrows of the day behind\nand give them to the wind", form="couplet"
    )


@pytest.mark.parametrize(
    ("line", "loads"), [("the wind may wind a record", False), ("a learned judge", True)]
)
def test_counting_loads_the_tagger_only_if_a_count_depends_on_it(line, loads):
    code = f"import sys, syllabify_lsp as s; s.count({line!r}); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == str(loads)
