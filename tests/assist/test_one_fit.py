"""Under a declared metre the hint, the rule, hover and `scan` give a line one answer."""

import re
from itertools import cycle

import pytest

from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.assist.hover import hover
from syllabify_lsp.assist.places import place_at
from syllabify_lsp.engine.scan import scan_all
from tests.poems import ENGINE, LIMERICK, SONNET, analyse
from trainer.corpora import SONNETS, sonnets
from trainer.paths import CORPORA

SUMMER = """\
Shall I compare thee to a summer's day?
Thou art more lovely and more temperate:
Rough winds do shake the darling buds of May,
And summer's lease hath all too short a date:
Sometime too hot the eye of heaven shines,
And often is his gold complexion dimm'd;
And every fair from fair sometime declines,
By chance, or nature's changing course untrimm'd;
But thy eternal summer shall not fade,
Nor lose possession of that fair thou ow'st;
Nor shall death brag thou wander'st in his shade,
When in eternal lines to time thou grow'st:
So long as men can breathe, or eyes can see,
So long lives this, and this gives life to thee."""


def answers(text, form):
    """Each line's hint and message, once they are seen to agree with its hover and its scan."""
    analysis = analyse(text, form=form)
    hints = {row: label for row, _, label in Hinter(analysis).hints(0, len(analysis.source))}
    faults = {it.span.line: it.message for it in analysis.findings() if it.rule == "metre"}
    found = []
    for scanned in scan_all(ENGINE, analysis.poems()):
        declared = scanned.poem.form
        for number, line in enumerate(scanned.poem.lines):
            said, message = scanned.scansion.lines[number], faults.get(line.row, "")
            length, _, wanted = hints[line.row].partition("/")
            place = place_at(analysis, line.row, line.start + scanned.words[number][0].start)
            facts = hover(place, ENGINE, markdown=False)[1].split("\n\n")[-1]
            assert len(said.syllables) == int(length), line.text
            assert f": {length} syllables" in facts, line.text
            assert bool(wanted) == message.startswith("too "), line.text
            if wanted:
                numbers = re.search(rf"{length} syllables, expected .*{wanted}", message)
                assert numbers[0] in facts, line.text
            in_metre = (said.metre, said.feet) == (
                declared.metre,
                declared.feet[number % declared.lines],
            )
            assert in_metre == (not message), line.text
            if declared.metre == "iambic":
                assert ("iambic pentameter" in facts) == in_metre, line.text
            found.append((hints[line.row], message))
    return found


@pytest.mark.parametrize(
    ("line", "hint", "message"),
    [
        ("With fixed anchor in his scaly rind", "10", ""),
        ("Yet in these thoughts myself almost despising", "11", ""),
        ("The happy children return to forget", "10", '"return" is said re·TURN'),
        ("And look upon myself, and curse my own fate", "11", ""),
        ("And look upon myself, and curse my bitter fate", "12/10", "too long"),
        ("And look upon myself, and curse", "8/10", "too short"),
    ],
)
def test_a_line_has_one_answer(line, hint, message):
    ((shown, said),) = answers(line, "blank-verse")
    assert (shown, said[: len(message) or None]) == (hint, message)


@pytest.mark.parametrize(
    ("poem", "form"),
    [(SONNET, "sonnet"), (SUMMER, "sonnet"), (LIMERICK, "limerick")],
    ids=["disgrace", "summer", "limerick"],
)
@pytest.mark.parametrize("place", [0, 2, -1])
def test_they_agree_whatever_word_is_put_in(poem, form, place):
    others = cycle(["zorblax", "", "flowery", "blivious", "begin", "cold", "glimmed"])
    lines = [line.split() for line in poem.split("\n")]
    for words in lines:
        words[place] = next(others)
    assert len(answers("\n".join(" ".join(it).strip() for it in lines), form)) == len(lines)


@pytest.mark.skipif(not (CORPORA / SONNETS).exists(), reason="needs `python data/prepare.py`")
def test_they_agree_on_every_line_of_shakespeares_sonnets():
    found = [answer for poem in sonnets() for answer in answers("\n".join(poem), "sonnet")]
    assert len(found) > 2100
    assert 0 < sum(bool(message) for _, message in found) < len(found) / 50
