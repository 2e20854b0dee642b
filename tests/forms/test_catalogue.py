"""Forms that are declared by a metre or by their keys, and how strict they are."""

import pytest

from syllabify_lsp import SyllabifyError, check
from tests.kept_forms import COUPLETS, HYMN
from tests.poems import LIMERICK, analyse, engine_with, found

LONGER_HYMN = HYMN.replace("on the ground", "on the hard and stony ground")


@pytest.mark.parametrize(
    "name",
    ["8.6.8.6", "86.86", "8.6.8.6.", "metre=iambic feet=4,3", "syllables=8,6 repeat=true"],
)
def test_a_name_holds_wherever_a_form_may_stand(name):
    for poem, rows in ((HYMN, 0), (LONGER_HYMN, 1)):
        comment = name if "=" in name else f"form={name}"
        assert len(check(poem, form=name)) == rows
        assert len(check(f"<!-- syllabify: {comment} -->\n{poem}", path="a.md")) == rows
        assert len(check(f"---\nform: {name}\n---\n{poem}", path="a.md")) == rows
        assert len(check(poem, path="a.md", settings={"forms": {"*.md": name}})) == rows


def test_a_hymn_may_slur_a_word():
    hymn = "Glorious things of thee are spoken,\nZion, city of our God"
    assert found(hymn, form="8.7") == []
    assert found(hymn.replace("Glorious", "Magnificent"), form="8.7")
    assert found(hymn, form="syllables=8,7")


@pytest.mark.parametrize("name", ["iambic-tetrameter", "7.7.7.7"])
def test_a_fence_may_name_a_metre(name):
    assert found(f"```{name}\n{COUPLETS}\n```", "a.md")


@pytest.mark.parametrize(
    ("written", "metre", "feet"),
    [
        ("form=Iambic Pentameter", "iambic", (5,)),
        ("form=anapaestic_tetrametre", "anapestic", (4,)),
        ("meter=trochaic, feet=4", "trochaic", (4,)),
        ("metre=accentual feet=[4, 3] -- a ballad", "accentual", (4, 3)),
        ("form=heroic-couplet feet=4", "iambic", (4, 4)),
    ],
)
def test_ways_to_write_a_metre(written, metre, feet):
    (poem,) = analyse(f"# syllabify: {written}\n{COUPLETS}").poems()
    assert (poem.form.metre, poem.form.feet) == (metre, feet)


def test_a_scheme_in_place_repeats():
    assert found(f"# syllabify: rhyme=aa\n{COUPLETS}") == []
    assert {rule for rule, _ in found(f"# syllabify: rhyme=abab\n{COUPLETS}")} == {"rhyme"}


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("metre=iambic", "metre and feet go together"),
        ("form==haiku", 'stray "="'),
        ("form=haiku. =", 'stray "="'),
        ("form=8.6.8.6 ! = rhyme=abab", 'stray "="'),
        ("metre=iambic fet=4", 'did you mean "feet"'),
        ("metre=jambic feet=4", "metre: expected"),
        ("form=limerick strictness=harsh", "strictness: expected"),
        ("strictness=harsh", "strictness: expected"),
        ("form=sonet feet=4", 'did you mean "sonnet"'),
        ("form=iambic-pentamter", 'did you mean "iambic-pentameter"'),
        ("rhyme=aba chain=true", "give the first two stanzas"),
        ("lines=" + "9" * 5000, "lines: expected"),
        ("syllables=" + "[" * 900, "syllables: expected"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_key_is_named(written, cause):
    (problem,) = check(f"# syllabify: {written}\n")
    assert problem.rule == "bad-directive"
    assert cause in problem.message


@pytest.mark.parametrize(
    ("head", "strictness"),
    [
        ("", "loose"),
        ("# syllabify: form=mine", "normal"),
        ("# syllabify: form=mine strictness=strict", "strict"),
        ("# syllabify: strictness=strict", "strict"),
        ("# syllabify: strictness=strict\n\n# syllabify: form=mine", "strict"),
        ("# syllabify: form=mine\n# syllabify: strictness=strict", "strict"),
        ("# syllabify: strictness=strict\n# syllabify: form=mine strictness=loose", "loose"),
        ("# syllabify: form=mine strictness=loose\n\n# syllabify: strictness=strict", "strict"),
        ("# syllabify: form=mine strictness=strict\n# syllabify: form=limerick", "loose"),
    ],
)
def test_the_nearest_strictness_wins(head, strictness):
    mine = {"extends": "limerick", "strictness": "normal"}
    engine = engine_with(strictness="loose", define={"mine": mine})
    (poem,) = analyse(f"{head}\n\n{LIMERICK}", form="limerick", engine=engine).poems()
    assert (poem.form.lines, poem.form.strictness) == (5, strictness)


def test_editing_a_strictness_reaches_the_poems_below():
    analysis = analyse("# syllabify: strictness=loose" + f"\n\n{LIMERICK}" * 20, form="limerick")
    assert analysis.poems()[-1].form.strictness == "loose"
    analysis.replace(0, 1, ["# syllabify: strictness=strict"])
    assert analysis.poems()[-1].form.strictness == "strict"


def test_a_bad_setting_is_named():
    with pytest.raises(SyllabifyError, match="strictness: expected"):
        check(LIMERICK, settings={"strictness": "harsh"})
