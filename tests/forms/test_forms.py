"""Poems against the built-in forms, and against forms of one's own."""

import pytest

from syllabify_lsp import check, scan
from syllabify_lsp.core import Finding, SyllabifyError
from syllabify_lsp.forms.catalogue import Forms, define_form
from syllabify_lsp.rules.check import RULES, check_poem
from syllabify_lsp.rules.rule import Rule
from tests.kept_forms import KEPT, LINES, VERSE, counting, rhyming
from tests.poems import (
    ENGINE,
    GOOD,
    SONNET,
    VILLANELLE,
    analyse,
    engine_with,
    found,
)


@pytest.mark.parametrize("form", Forms())
def test_a_poem_that_keeps_its_form_passes(form):
    analysis = analyse(KEPT[form], form=form)
    assert analysis.findings() == []
    assert analysis.poems_checked() == 1


@pytest.mark.parametrize("form", ["petrarchan-sonnet", "spenserian-sonnet"])
def test_plain_sonnet_takes_any(form):
    assert found(KEPT[form], form="sonnet") == []


@pytest.mark.parametrize("scheme", ["ababacdcedeeff", "aabcbdcdeeafaf", "abbacaccddefef"])
def test_plain_sonnet_takes_a_scheme_of_its_own(scheme):
    poem = rhyming(scheme)
    assert found(poem, form="sonnet") == []
    assert found(poem, form="Petrarchan")
    assert found(poem.replace("hill", "fog", 1), form="sonnet")


@pytest.mark.parametrize(
    ("scheme", "lines", "findings"),
    [("?", "a", 0), ("??", "ab", 1), ("???", "aab", 1), ("x??", "abb", 0), ("aa?", "aaa", 0)],
)
def test_an_open_line_needs_a_partner(scheme, lines, findings):
    assert len(check(rhyming(lines), form=f"lines={len(lines)} rhyme={scheme}")) == findings


def test_fourteen_lines_are_no_sonnet_in_couplets():
    assert found(rhyming("aabbccddeeffaa"), form="sonnet")


def test_only_a_sonnets_last_line_may_be_an_alexandrine():
    poem = SONNET.replace("state with kings", "humble state with kings")
    assert found(poem, form="sonnet") == []
    assert [rule for rule, _ in found(poem, form="sonnet strictness=strict")].count("metre") > 0
    assert found(SONNET.replace("such wealth", "such golden wealth"), form="sonnet")
    assert found(SONNET.replace("state with kings", "state forever with kings"), form="sonnet")


def test_a_sonnets_alexandrine_parts_in_the_middle():
    start = SONNET.rstrip().rpartition("\n")[0]
    assert not found(
        f"{start}\nAnd all the summer long I would not trade with kings", form="sonnet"
    )
    assert found(f"{start}\nAnd all the quiet summer I would dine with kings", form="sonnet")


@pytest.mark.parametrize(
    ("last_word", "size", "strictness", "findings"),
    [
        ("night", 10, "normal", 0),
        ("night", 4, "normal", 1),
        ("night", 10, "strict", 1),
        ("fog", 10, "normal", 1),
    ],
)
def test_a_long_form_takes_a_consonance(last_word, size, strictness, findings):
    lines = ["The train is late", f"again this {last_word}", *["and so we stay"] * (size - 2)]
    form = f"lines={size} rhyme={'aa'.ljust(size, 'x')} strictness={strictness}"
    assert len(check("\n".join(lines), form=form)) == findings


def test_a_named_sonnet_takes_only_its_own_scheme():
    assert {rule for rule, _ in found(SONNET, form="Petrarchan")} == {"rhyme"}


@pytest.mark.parametrize("breaks", [(4, 8, 12), (8,), tuple(range(1, 14))])
def test_a_sonnet_may_be_in_stanzas(breaks):
    text = "".join("\n" * (at in breaks) + f"{line}\n" for at, line in enumerate(LINES))
    analysis = analyse(f"Sonnet 29\n\n{text}\n{text}\nWilliam Shakespeare", form="sonnet")
    assert (analysis.findings(), analysis.poems_checked()) == ([], 2)


@pytest.mark.parametrize(
    ("form", "old", "new", "expected"),
    [
        ("sonnet", "with kings", "with dogs", ("rhyme", "dogs")),
        ("sonnet", "curse my fate", "curse my bitter fate", ("metre", "ter")),
        ("sonnet", "\n" + LINES[5], "", ("line-count", LINES[13])),
        ("limerick", "Kilkee", "Japan", ("rhyme", "Japan")),
        ("couplet", "\ntoday", "", ("line-count", "to melt away")),
        ("triolet", "the rain has come to stay.", "we cannot play", ("refrain", "we cannot play")),
        ("short-haiku", "the cat", counting(13), ("syllable-count", "does not move")),
        ("lyrics", "into the sky", "up", ("syllable-count", "and looked up")),
        ("common-metre", "the ground;", "the fields;", ("rhyme", "sound")),
    ],
)
def test_a_fault_is_one_finding(form, old, new, expected):
    (finding,) = found(KEPT[form].replace(old, new, 1), form=form)
    assert finding == expected


@pytest.mark.parametrize("sestet", ["cddece", "cdcdcd", "ccdeed", "cdedce"])
def test_any_sestet_will_do_in_which_each_line_has_a_partner(sestet):
    assert found(rhyming(f"abbaabba{sestet}"), form="petrarchan-sonnet") == []
    unrhymed = rhyming("abbaabbacdcdce").replace("rain", "fog")
    assert len(found(unrhymed, form="petrarchan-sonnet")) == 1


@pytest.mark.parametrize("form", ["sonnet", "couplet", "common-metre", "blank-verse"])
@pytest.mark.parametrize(
    "dress",
    [
        lambda poem: f"Winter Sun\nJane Doe\n\n{poem}",
        lambda poem: f"Winter Sun\nJane Doe\n{poem}",
        lambda poem: poem.replace(",\n", ":\n").replace("\n", "\n\n").replace("\n" * 4, "\n\n"),
        lambda poem: poem.replace("\n", "     5\n", 1).replace(",\n", ", (a)\n"),
    ],
    ids=["header", "title", "paragraphs", "margins"],
)
def test_longer_forms_are_found_in_each_layout(form, dress):
    analysis = analyse(dress(KEPT[form]), form=form)
    assert analysis.findings() == []
    assert [len(poem.lines) for poem in analysis.poems()] == [
        len(analyse(KEPT[form]).poems()[0].lines)
    ]


def test_a_line_that_opens_with_i_and_a_dash_is_no_number():
    assert found("I — who have watched the hill,\nhave seen it lying still", form="couplet") == []


@pytest.mark.parametrize(
    "song",
    [
        f"## Verse 1\n{VERSE}\n\n## Chorus\nrow on\nrow on\n\n## Verse 2\n{VERSE} now",
        f"{VERSE}\n\nrow on\nrow on\n\n{VERSE} now\n\nrow on\nrow on",
        f"G    Am7\n{VERSE}\n\n{VERSE} now",
    ],
    ids=["headings", "unlabelled chorus", "chords"],
)
def test_later_verses_are_found_in_each_layout(song):
    assert found(song, "a.md", "lyrics") == [("syllable-count", "and watched the boats go by now")]


def test_a_villanelle_is_divided_as_its_form_says_or_not_at_all():
    assert found(VILLANELLE.replace("\n\n", "\n"), form="villanelle") == []
    assert [rule for rule, _ in found(VILLANELLE.replace("\n\n", "\n", 1), form="villanelle")] == [
        "line-count"
    ]


def test_a_chorus_is_not_held_to_the_verse():
    parts = [f"[Verse 1]\n{VERSE}", "[Chorus]\nrow on\nrow on", f"Verse 2:\n{VERSE}"]
    text = "\n\n".join([*parts, "Chorus\nrow on\nrow"])
    assert found(text, form="lyrics") == [("syllable-count", "row")]


@pytest.mark.parametrize(
    "form",
    ["haiku", "tanka", "nonet", "limerick", "villanelle", "triolet", "sonnet", "heroic-couplet",
     "common-metre", "blank-verse"],
)  # fmt: skip
def test_scan_names_an_undeclared_form(form):
    assert [poem.form for poem in scan(KEPT[form])] == [form]


def test_scan_names_no_form_for_free_verse():
    assert [poem.form for poem in scan("so much\nof the morning is spent looking\nfor keys")] == [
        None
    ]


@pytest.mark.parametrize(
    ("table", "good", "bad"),
    [
        ({"syllables": [3, [2, 4]]}, counting(3, 4), counting(3, 5)),
        ({"syllables": 3}, counting(3, 3, 3, 3), counting(3, 3, 4)),
        ({"syllables": [2, 1], "repeat": True}, counting(2, 1, 2, 1), counting(2, 1, 2)),
        ({"syllables": [2, 1], "lines": 4}, counting(2, 1, 2, 1), counting(2, 1, 1, 1)),
        ({"extends": "haiku", "rhyme": "axa"}, counting(5, 7, 5), GOOD),
    ],
)
def test_a_form_of_ones_own(table, good, bad):
    engine = engine_with(define={"mine": table})
    assert found(good, form="mine", engine=engine) == []
    assert len(found(bad, form="mine", engine=engine)) == 1


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({}, "expected at least one of"),
        ({"sylables": [5]}, 'unknown key "sylables"; did you mean "syllables"'),
        ({"syllables": [5, "7"]}, "syllables: expected a whole number"),
        ({"syllables": [[7, 5]]}, r"syllables: expected a range to be \[least, most\]"),
        ({"syllables": [5, 7, 5], "rhyme": "abab"}, "syllables has 3, rhyme has 4"),
        ({"metre": "iambic"}, "metre and feet go together"),
        ({"metre": ["iambic"], "feet": 5}, "metre: expected iambic, trochaic"),
        ({"rhyme": 4}, "rhyme: expected a letter for each line"),
        ({"rhyme": "ab|a"}, "as long as each other"),
        ({"rhyme": "a|b " * 30}, "at most 1,000"),
        ({"rhyme": "aa", "refrains": [[1, 3]]}, "line numbers from 1 to 2"),
        ({"extends": "hiaku"}, 'did you mean "haiku"'),
        ({"total": 17}, "give the number of lines too"),
    ],
)
def test_a_bad_definition_names_its_key(table, message):
    with pytest.raises(SyllabifyError, match=f"define.mine: .*{message}"):
        define_form("mine", table)


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_each_rules_example_breaks_that_rule_alone(rule):
    assert [name for name, _ in found(rule.example, "a.md")] == [rule.name]


def test_only_a_rule_that_needs_no_form_checks_free_verse(monkeypatch):
    def first_line(draft, _):
        return [Finding("first-line", draft.poem.lines[0].whole, "found")]

    (poem,) = analyse("no form\nat all", "a.txt", "free").poems()
    for needs_form, expected in ((True, []), (False, ["first-line"])):
        rule = Rule("first-line", "info", "", "", first_line, needs_form=needs_form)
        monkeypatch.setitem(RULES, rule.name, rule)
        assert [it.rule for it in check_poem(poem, ENGINE.prosody)] == expected
