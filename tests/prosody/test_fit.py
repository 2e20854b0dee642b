import subprocess
import sys

import pytest

from syllabify_lsp import scan
from syllabify_lsp.prosody.metre import MetricalLine
from tests.poems import ENGINE


def fit(text, metre="iambic", feet=5):
    return ENGINE.prosody.fitter.fit([[MetricalLine(text, metre, feet)]])[0]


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
        ("And from the forlorn world his visage hide", "iambic", 5),
        ("Lands he could measure, terms and tides presage", "iambic", 5),
        ("A lad of sixteen causing a divorce", "iambic", 5),
        ("She sent a bouquet of her garden flowers", "iambic", 5),
        ("To preserve conquests, as at first to gain", "iambic", 5),
        ("And yet thou lovest the shadow of a flower", "iambic", 5),
        ("And I have not forgotten what I have seen", "iambic", 5),
        ("Mad slanderers by mad ears believed be", "iambic", 5),
        ("She watched the little needle still vibrate", "iambic", 5),
        ("Softly falls the rain of autumn", "trochaic", 4),
        ("On the windows of the town", "trochaic", 4),
        ("There once was a cat from Kilkee", "anapestic", 3),
        ("And she lived in a house by the water", "anapestic", 3),
        ("Over the mountains and under the stars", "dactylic", 4),
    ],
)
def test_ordinary_licence_is_no_fault(line, metre, feet):
    assert fit(line, metre, feet).fault is None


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
            "We heard strange alarm bells across the bay",
            "a",
            '"alarm" is said a·LARM, but the metre puts a beat on "a"',
        ),
        (
            "I held my breath; sweet relief came at last",
            "lief",
            '"relief" is said re·LIEF, but the metre has no beat for "lief"',
        ),
        (
            "Whisper softly, little river flowing",
            "Whis",
            "the line reads as trochaic pentameter, where iambic is wanted",
        ),
    ],
)
def test_a_wrong_stress_is_marked_and_explained(line, syllable, reason):
    start, end, *rest = fit(line).fault
    assert (line[start:end], *rest) == (syllable, reason, None, False)


@pytest.mark.parametrize(
    ("line", "metre", "feet", "reason", "length"),
    [
        (
            "The evening settles on the quiet little farm",
            "iambic",
            5,
            "too long for iambic pentameter: 12 syllables, expected 10",
            12,
        ),
        (
            "The evening settles on the farm",
            "iambic",
            5,
            "too short for iambic pentameter: 8 syllables, expected 10",
            8,
        ),
        (
            "She purchased a wooden boat",
            "anapestic",
            2,
            "too long for anapestic dimeter: 7 syllables, expected 5 or 6",
            7,
        ),
    ],
)
def test_a_wrong_length_gives_both_numbers(line, metre, feet, reason, length):
    found = fit(line, metre, feet)
    assert (found.fault.reason, found.length) == (reason, length)


def test_a_line_of_any_length_is_checked():
    assert fit("the fire " * 5000).length == 10_000


def test_a_silent_line_has_no_fit():
    assert fit("* * *") is None


@pytest.mark.parametrize(
    ("line", "metre", "feet", "beats", "licences"),
    [
        ("The evening settles on the quiet farm", "iambic", 5, "-+-+-+-+-+", []),
        ("Under the trees the weary horses stand", "iambic", 5, "+--+-+-+-+", ["inversion"]),
        ("We run to meet them in the garden", "iambic", 4, "-+-+-+-+-", ["feminine ending"]),
        ("With fixed anchor in his scaly rind", "iambic", 5, "-+-+-+-+-+", ["expansion"]),
        ("And saw the eternal stars of heaven arise", "iambic", 5, "-+-+-+-+-+", ["elision"]),
        ("Shadows settle on the distant farm", "iambic", 5, "+-+-+-+-+", ["headless"]),
        ("On the windows of the town", "trochaic", 4, "+-+-+-+", ["catalexis"]),
    ],
)  # fmt: skip
def test_a_fit_names_its_licences(line, metre, feet, beats, licences):
    found = fit(line, metre, feet)
    (poem,) = scan(line, form=f"metre={metre} feet={feet}")
    named = [name for name in poem.lines[0].variations if name != "pyrrhic"]
    assert (found.beats, named, found.length) == (beats, licences, len(beats))


def test_checking_a_line_needs_no_numpy():
    code = "import sys, syllabify_lsp.prosody.fit; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
