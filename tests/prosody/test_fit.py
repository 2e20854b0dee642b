import subprocess
import sys

import pytest

from syllabify_lsp.prosody.fit import misfit


@pytest.fixture(scope="module")
def fault(read):
    return lambda text, metre="iambic", feet=5: misfit(read(text)[0][1], metre, feet)


@pytest.mark.parametrize(
    ("line", "metre", "feet"),
    [
        ("The evening settles on the quiet farm", "iambic", 5),
        ("Under the trees the weary horses stand", "iambic", 5),
        ("The day is done; over the hill they come", "iambic", 5),
        ("The children run to meet us in the garden", "iambic", 5),
        ("And saw the eternal stars of heaven arise", "iambic", 5),
        ("We walked to the river when the day was done", "iambic", 5),
        ("We have given our hearts away, a sordid boon!", "iambic", 5),
        ("He sailed away across the unknown sea", "iambic", 5),
        ("Softly falls the rain of autumn", "trochaic", 4),
        ("On the windows of the town", "trochaic", 4),
        ("There once was a cat from Kilkee", "anapestic", 3),
        ("And she lived in a house by the water", "anapestic", 3),
        ("Over the mountains and under the stars", "dactylic", 4),
        ("* * *", "iambic", 5),
    ],
)
def test_ordinary_licence_is_no_misfit(fault, line, metre, feet):
    assert fault(line, metre, feet) is None


@pytest.mark.parametrize(
    ("line", "syllable", "reason"),
    [
        (
            "The happy children begin to forget",
            "be",
            '"begin" is said be·GIN, but the metre puts a beat on "be"',
        ),
        (
            "The morning sun is shining on water",
            "ter",
            '"water" is said WA·ter, but the metre puts a beat on "ter"',
        ),
        (
            "Whisper softly, little river flowing",
            "Whis",
            "the line reads as trochaic pentameter, where iambic is wanted",
        ),
    ],
)
def test_a_wrong_stress_is_marked_and_explained(fault, line, syllable, reason):
    start, end, *rest = fault(line)
    assert (line[start:end], *rest) == (syllable, reason, 0)


@pytest.mark.parametrize(
    ("line", "metre", "feet", "reason", "excess"),
    [
        (
            "The evening settles on the quiet little farm",
            "iambic",
            5,
            "too long for iambic pentameter: 12 syllables, expected 10",
            2,
        ),
        (
            "The evening settles on the farm",
            "iambic",
            5,
            "too short for iambic pentameter: 8 syllables, expected 10",
            -2,
        ),
        (
            "She purchased a wooden boat",
            "anapestic",
            2,
            "too long for anapestic dimeter: 7 syllables, expected 5 or 6",
            1,
        ),
    ],
)
def test_a_wrong_length_gives_both_numbers(fault, line, metre, feet, reason, excess):
    assert fault(line, metre, feet)[2:] == (reason, excess)


def test_a_line_of_any_length_is_checked(fault):
    assert fault("the fire " * 5000).excess == 9990


def test_checking_a_line_needs_no_numpy():
    code = "import sys, syllabify_lsp.prosody.fit; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
