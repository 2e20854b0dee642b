"""Which form a poem has, and which findings are ignored."""

import pytest

from syllabify_lsp.core import Finding
from syllabify_lsp.rules.check import RULES
from syllabify_lsp.rules.rule import Rule
from tests.poems import GOOD, OTHER, SONNET, TANKA, WRONG, analyse, engine_with, found, titled

SHORT = [("syllable-count", "a kettle starts to sing")]
FAR_OFF = "Frost\na kettle starts to sing\nthe cat does not move"
QUATRAIN = "\n".join(SONNET.split("\n")[:4])


def forms(text, path="poem.txt", **options):
    return [poem.form and poem.form.name for poem in analyse(text, path, **options).poems()]


@pytest.mark.parametrize(
    ("path", "declaration"),
    [
        ("a.md", "<!-- syllabify: form=tanka -->"),
        ("a.md", "<!--Syllabify: form = Tanka-->\n"),
        ("a.md", "---\nform: tanka\n---"),
        ("a.md", "---\nlayout: 'tanka'\n---"),
        ("a.md", "---\nlayout: haiku\nform: tanka\n---"),
        ("a.md", "```tanka"),
        ("a.txt", "# syllabify: form=tanka -- for the anthology"),
        ("a.org", "# syllabify: form=tanka"),
        ("a.org", "#+FORM: tanka"),
    ],
)
def test_the_file_outranks_the_option(path, declaration):
    assert forms(f"{declaration}\n{TANKA}", path, form="haiku") == ["tanka"]


def test_a_comment_holds_until_the_next_and_outranks_the_front_matter():
    text = (
        f"---\nform: haiku\n---\n{GOOD}\n\n<!-- syllabify: form=tanka -->\n{TANKA}\n\n"
        f"# Two\n{TANKA}\n\n```senryu\n{GOOD}\n```\n{TANKA}\n"
        f"<!-- syllabify: form=free -->\n{WRONG}"
    )
    assert forms(text, "a.md") == ["haiku", "tanka", "tanka", "senryu", "tanka", None]
    assert found(text, "a.md") == []


def test_the_option_outranks_globs_and_globs_the_path():
    engine = engine_with(forms={"*.txt": "lune"})
    assert forms(GOOD, "/haiku.txt", engine=engine) == ["lune"]
    assert forms(GOOD, "/haiku.txt", engine=engine, form="senryu") == ["senryu"]


@pytest.mark.parametrize(
    "path",
    [
        "x.haiku",
        "haiku.md",
        "spring.haiku.txt",
        "_haikus/x.md",
        "MyHaiku.txt",
        "haiku/news.md",
        "haiku/license-to-dream.md",
    ],
)
def test_a_path_that_declares_haiku(path):
    assert forms(FAR_OFF, f"/p/{path}") == ["haiku"]


@pytest.mark.parametrize(
    "path",
    ["haiku/README.md", "haikus/LICENSE", "haiku/Contributing.md", "haiku/a/x.md", "haikuos.md"],
)
def test_a_path_that_does_not(path):
    assert forms(FAR_OFF, f"/p/{path}") == [None]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (WRONG, SHORT),
        (f"Morning\n\n{WRONG}\n-- A. Writer", SHORT),
        (WRONG.replace("\n", " / "), SHORT),
        (f"{QUATRAIN}\n\n\n{WRONG}", SHORT),
        (f"{OTHER}\n\n{GOOD}\n\n{FAR_OFF}", [("syllable-count", "Frost"), *SHORT]),
        (f"Morning\n{WRONG}", SHORT),
        (FAR_OFF, []),
        (f"{QUATRAIN}\n\n{WRONG}", []),
        (f"{WRONG}\n\nII.\n\n{QUATRAIN}", []),
        ("- " + WRONG.replace("\n", "\n- "), []),
        (f"```\n{WRONG}\n```", []),
        ("meson build the thing\nninja -C build it all\nninja run the test", []),
        ("name = kettle one\nstarts = to sing a song\nmoves = not at all", []),
    ],
)
def test_auto_takes_only_what_is_plainly_a_haiku(text, expected):
    assert found(text, "notes.md") == expected


def test_a_heading_a_rule_or_two_blank_lines_end_a_poem():
    text = f"{QUATRAIN}\n\n{QUATRAIN}\n\n\n{QUATRAIN}\n\n* * *\n\n{QUATRAIN}\n# Last\n{QUATRAIN}"
    poems = titled(analyse(text, "a.md"))
    assert [poem.sizes for poem in poems] == [(4, 4), (4,), (4,), (4,)]
    assert poems[-1].title == "Last"


@pytest.mark.parametrize(
    ("directive", "message"),
    [
        ("form=hiaku", 'unknown form "hiaku"; did you mean "haiku"?'),
        ("form=", 'no form is named; write it like "form=haiku"'),
        ("haiku", 'unknown directive "haiku"; did you mean "form=haiku"?'),
        ("ingore", 'unknown directive "ingore"; did you mean "ignore"?'),
        ("ignore=meter", 'unknown rule "meter"; did you mean "metre"?'),
    ],
)
def test_a_bad_directive_names_the_nearest_good_one(directive, message):
    (finding,) = analyse(f"# syllabify: {directive}\n{GOOD}").findings()
    assert (finding.rule, finding.span.line, finding.message) == ("bad-directive", 0, message)


def test_free_verse_is_free():
    assert forms(f"---\nform: free verse\n---\n{WRONG}", "haiku.md") == [None]


def test_a_title_and_an_author_are_not_lines_of_an_undeclared_poem():
    (poem,) = titled(analyse(f"Sonnet Of Fortune\nby William Shakespeare\n\n{SONNET}"))
    assert (poem.title, poem.sizes) == ("Sonnet Of Fortune", (14,))


def test_front_matter_of_other_tools_is_left_alone():
    assert found(f"---\nlayout: post\nform: contact-us\n---\n{GOOD}", "a.md") == []
    assert found(f"---\nform: haiky\n---\n{GOOD}", "a.md") == [("bad-directive", "haiky")]


@pytest.mark.parametrize(
    "text",
    [
        f"<!-- syllabify: ignore -->\n{WRONG}",
        f"<!-- syllabify: ignore=syllable-count -->\n\n# Morning\n\n{WRONG}",
        f"<!-- syllabify: ignore=rhyme, syllable-count -->\n```haiku\n{WRONG}\n```",
        f"{WRONG}\n<!-- syllabify: ignore -- as Basho would -->",
        "- " + WRONG.replace("\n", "\n- ") + "\n<!-- syllabify: ignore -->",
        "```haiku\n" + WRONG.replace("sing", "sing # syllabify: ignore") + "\n```",
        "<!-- syllabify: form=couplet -->\n<!-- syllabify: ignore -->\n"
        + "snow\nslow\n\n" * 9
        + "a\nb c",
        f"{WRONG}\n\n{WRONG}\n\n<!-- syllabify: ignore-file -->",
        WRONG.replace("sing", "sing <!-- syllabify: ignore -->"),
        WRONG.replace("\na ", "\n<!-- syllabify: ignore -->\na "),
    ],
)
def test_ignored(text):
    assert found(text, "haiku.md") == []
    assert analyse(text, "haiku.md").poems_checked() > 0


def test_an_ignore_reaches_no_further():
    assert found(f"# syllabify: ignore\n{WRONG}\n\n{WRONG}", "a.haiku") == SHORT
    unused = ("unused-ignore", "# syllabify: ignore")
    assert found(WRONG.replace("window", "window # syllabify: ignore"), "a.haiku") == [
        unused,
        *SHORT,
    ]


def test_an_ignore_of_another_rule_is_unused():
    rules = [rule for rule, _ in found(f"# syllabify: ignore=rhyme\n{WRONG}", "a.haiku")]
    assert rules == ["unused-ignore", "syllable-count"]


def test_rules_take_their_severity_from_the_settings():
    (finding,) = analyse(WRONG, engine=engine_with(rules={"syllable-count": "info"})).findings()
    assert finding.severity == "info"
    off = engine_with(rules={"syllable-count": "off"})
    assert found(f"{WRONG}\n\n# syllabify: ignore\n{WRONG}", engine=off) == []


def test_a_rule_that_needs_no_form_sees_undeclared_verse_and_no_prose(monkeypatch):
    def check(draft, prosody):
        return [Finding("first-line", draft.poem.lines[0].whole, "")]

    monkeypatch.setitem(
        RULES, "first-line", Rule("first-line", "info", "", "", check, needs_form=False)
    )
    text = f"Run `make all` to build the book.\n\n---\n\n{QUATRAIN}"
    assert found(text, "a.md") == [("first-line", QUATRAIN.split("\n")[0])]
