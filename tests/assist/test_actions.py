"""Quick fixes and the other actions."""

import re
import time

import pytest

from syllabify_lsp.assist.actions import plan_actions
from tests.poems import (
    GOOD,
    SONNET,
    TANKA,
    TRIOLET,
    WRONG,
    analyse,
    edited,
    found,
    with_cursor,
)


def offered(snippet, path="a.haiku", form=None, asked=True):
    """Each action's title, and the text that it makes or the word that it saves."""
    text, *place = with_cursor(snippet)
    actions = plan_actions(analyse(text, path, form), (*place,), (*place,), asked=asked)()
    return {action.title: action.word or edited(text, action.edits) for action in actions}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("$0I am by the window", "I'm by the window"),
        ("$0I'm by the door", "I am by the door"),
        ("$0**I am** by the *window*", "**I'm** by the *window*"),
    ],
)
def test_a_line_is_reworded(before, after):
    rest = GOOD.removeprefix("Frost on the window")
    assert after + rest in offered(before + rest, "haiku.md").values()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Frost on the window a\n$0kettle starts to whisper\nthe cat does not move", GOOD),
        ("Frost on the window\n$0a kettle starts to\nwhisper the cat does not move", GOOD),
        (
            "Rain on the tin roof one\n$0By one the lamps go out\nAlong the harbor",
            "Rain on the tin roof\nOne by one the lamps go out\nAlong the harbor",
        ),
    ],
)
def test_a_word_moves_across_the_break(before, after):
    assert next(iter(offered(before).values())) == after


def test_a_long_line_of_a_sonnet_is_mended():
    long = SONNET.replace("And look upon", "$0And I do not look on")
    fixes = [text for title, text in offered(long, form="sonnet").items() if "Change" in title]
    assert fixes
    assert all(found(text, form="sonnet") == [] for text in fixes)


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        (
            "The priest was young and did not know his name at all,",
            "The priest was young and did not know his name,",
        ),
        (
            "The fishermen are standing on the cold and windy pier",
            "The fishermen are standing on the pier",
        ),
        ("She kept every letter that he had sent her", "She kept every letter he had sent her"),
    ],
)
def test_a_line_of_blank_verse_is_mended_and_no_word_is_left_dangling(line, mended):
    poem = "We buried him on Tuesday in the rain.\n{}\nAnd no one had a word to say of it."
    results = offered(poem.format(f"$0{line}"), "a.txt", "blank-verse", asked=False)
    assert poem.format(mended) in results.values()
    assert not any(title.startswith("Move") for title in results)


def test_a_refrain_is_restored():
    changed = TRIOLET.replace("\nThe rain has come to stay", "\n$0We cannot go and play")
    assert offered(changed, form="triolet")["Repeat the refrain"] == TRIOLET


@pytest.mark.parametrize("link", ["[[window]]", "[window]", "[window][]", "`window`"])
def test_a_link_s_target_is_not_reworded(link):
    results = offered(GOOD.replace("Frost on the window", f"$0The frost on the {link}"), "haiku.md")
    assert "Drop “The”" in results
    assert all(link in text for text in results.values() if isinstance(text, str))


@pytest.mark.parametrize("link", ["[{}](/a)", "[{}][a]", "[[a|{}]]"])
def test_a_link_s_label_is_reworded(link):
    text = GOOD.replace("Frost on the window", f"$0{link} by the window")
    assert text[2:].format("I'm") in offered(text.format("I am"), "haiku.md").values()


def test_an_indent_hides_no_link_in_mdx():
    poem = GOOD.replace("Frost on the window", "$0The frost on the [window]").replace(
        "\n", "\n    "
    )
    results = offered(f"<A>\n  <B>\n    {poem}\n  </B>\n</A>", "haiku.mdx")
    assert "Drop “The”" in results
    assert all("[window]" in text for text in results.values() if isinstance(text, str))


def test_a_form_is_declared_above_a_heading_in_the_poem_s_row():
    page = "<h1>Frost</h1><p>$0" + TANKA.replace("\n", "<br>\n") + "</p>"
    declared = offered(page, "a.html")["Declare the form: tanka"]
    assert declared == "<!-- syllabify: form=tanka -->\n" + page.replace("$0", "")


def test_a_moved_word_goes_outside_a_link():
    text = "Frost on the [[window]]\na [[kettle]] starts to whisper\nthe cat does not move"
    early = text.replace("]]\na [[", "]] a\n$0[[")
    assert offered(early, "haiku.md")["Move “a” down a line"] == text
    text = "Frost on [[the]] window\na kettle starts to whisper\nthe cat does not move"
    late = text.replace(" window\n", "\n$0window ")
    assert offered(late, "haiku.md")["Move “window” up a line"] == text


@pytest.mark.parametrize(
    ("path", "frame", "refrain"),
    [
        ("a.json", '["{}"]', 'The \\"rain\\" has come to stay'),
        ("a.html", "<p>{}</p>", "The rain has come &amp; stays"),
        ("a.md", "{}", "The \\*rain\\* has come to stay"),
        ("a.mdx", "{}", "The rain has come to stay \\<\\<"),
    ],
)
def test_a_refrain_is_escaped(path, frame, refrain):
    lines = [refrain, *TRIOLET.split("\n")[1:]]
    lines[6] = "$0We cannot go and play"
    text = frame.format(("\\n" if path == "a.json" else "\n").join(lines))
    assert offered(text, path, "triolet")["Repeat the refrain"] == text.replace(lines[6], refrain)


def test_a_word_can_be_recounted_to_fit():
    assert offered(WRONG.replace("sing", "s$0ing"))["Count “sing” as 2 syllables"] == ("sing", 2)
    guessed = offered(WRONG.replace("a kettle", "$0a zorblax"))
    assert guessed["Count “zorblax” as 3 syllables"] == ("zorblax", 3)


def test_a_word_can_be_given_another_stress():
    stresses = offered(GOOD.replace("window", "win$0dow"))
    assert stresses["Stress “window” as win-DOW"] == ("window", "win-DOW")
    assert sum(title.startswith("Stress") for title in stresses) == 1


def test_another_stress_is_offered_on_a_line_that_is_out_of_metre():
    line = "The cig$0ar box"
    titles = offered(line, "a.txt", "iambic-pentameter", asked=False)
    assert titles["Stress “cigar” as CI-gar"] == ("cigar", "CI-gar")


@pytest.mark.parametrize("place", ["$0a kettle", "a kettle starts t$0o"])
def test_no_recount_is_offered_for_a_word_beyond_doubt(place):
    titles = offered(WRONG.replace(place.replace("$0", ""), place))
    assert titles and not any(title.startswith("Count") for title in titles)


def test_a_sound_line_has_actions_only_when_asked():
    assert offered(f"$0{GOOD}", asked=False) == {}
    assert "Count “Frost” as 2 syllables" in offered(f"$0{GOOD}")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.haiku", WRONG),
        ("haiku.md", WRONG.replace("\n", "\\\n")),
        ("haiku.md", WRONG.replace("\n", "<br>  \n")),
        ("haiku.md", f"```haiku\n{WRONG}\n```"),
        ("haiku.md", "| Haiku |\n|---|\n| " + WRONG.replace("\n", "<br>") + " |"),
        ("haiku.md", "<p>" + WRONG.replace("\n", "<br>") + "</p>"),
        ("haiku.org", WRONG),
        ("haiku.org", f"#+begin_verse\n{WRONG}\n#+end_verse"),
    ],
)
def test_a_finding_is_ignored_and_no_other(path, text):
    snippet = text.replace("a kettle", "$0a kettle") + f"\n\n{WRONG}"
    ignored = offered(snippet, path)["Ignore this syllable-count finding"]
    analysis = analyse(ignored, path)
    assert [it.span.line for it in analysis.findings()] == [len(analysis.source) - 2]
    assert analysis.spoken_lines()[1] == WRONG.split("\n") * 2


_IGNORE = "syllabify: ignore=syllable-count"


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("haiku.mdx", "{0}\n{1}« {{/* # */}}»\n{2}"),
        ("haiku.md", "> {0}  \n> {1}« <!-- # -->»  \n> {2}"),
        ("haiku.md", "«<!-- # -->\n»{0}\n`{1}\n{2}`"),
        ("haiku.md", "«> <!-- # -->\n»> {0}\n> [{1}\n> {2}](/a)"),
        ("haiku.md", "{0}\n{1}« <!-- # -->» <!-- a\nnote -->\n{2}"),
        ("haiku.html", '<p>{0}<br>\n{1}« <!-- # -->»<br><img\nalt="">{2}</p>'),
        ("haiku.html", "<pre>\n{0}\n{1}«<!-- # -->»\n{2}\n</pre>"),
        ("a.md", "- Milk\n\n«  <!-- # -->\n»  ```haiku\n  {0}\n  {1}\n  {2}\n  ```\n- Eggs"),
        ("a.md", "- Milk\n- «<!-- # -->\n  »```haiku\n  {0}\n  {1}\n  {2}\n  ```\n- Eggs"),
        ("haiku.org", "«# #\n»{0}\n{1}\n{2}"),
        ("haiku.org", "«# #\n»#+NAME: a\n#+begin_verse\n{0}\n{1}\n{2}\n#+end_verse"),
    ],
)
def test_where_an_ignore_comment_goes(path, expected):
    """What is added stands in guillemets."""
    before, added, after = re.split("[«»]", expected.format(*WRONG.split("\n")))
    snippet = (before + after).replace("a kettle", "$0a kettle")
    added = re.sub("#(?! #)", _IGNORE, added)
    assert offered(snippet, path)["Ignore this syllable-count finding"] == before + added + after


def test_no_comment_is_written_where_it_would_show():
    titles = offered(f"```haiku\n{GOOD}\n\n{WRONG}\n```".replace("sing", "$0sing"), "a.md")
    assert titles and not any(title.startswith(("Ignore", "Declare")) for title in titles)


@pytest.mark.parametrize(
    ("frame", "form"),
    [("# Song\n\n{}", "lyrics"), ("{}", "haiku"), ("```haiku\n{}\n```", None)],
)
def test_a_long_file_costs_little_more(frame, form):
    def seconds(lines):
        half = [GOOD] * (lines // 8)
        analysis = analyse(frame.format("\n\n".join([*half, WRONG, *half])), "a.md", form)
        place = analysis.findings()[0].span[:2]
        times = []
        for _ in range(5):
            start = time.process_time()
            assert plan_actions(analysis, place, place, asked=True)()
            times.append(time.process_time() - start)
        return min(times)

    assert seconds(8000) < 4 * seconds(1000)


def test_no_comment_is_written_into_data():
    titles = offered(f"text = '''\n{WRONG}".replace("a k", "$0a k"), "haiku.rst")
    assert titles and not any(title.startswith(("Ignore", "Declare")) for title in titles)


@pytest.mark.parametrize("path", ["haiku.md", "haiku.mdx", "haiku.org", "haiku.txt"])
def test_a_form_is_declared_for_one_poem_alone(path):
    snippet = f"{GOOD}\n\n{TANKA.replace('somewhere', '$0somewhere')}\n\n{GOOD}"
    analysis = analyse(offered(snippet, path)["Declare the form: tanka"], path)
    assert [poem.form.name for poem in analysis.poems()] == ["haiku", "tanka", "haiku"]
    assert analysis.findings() == []


def test_a_fix_keeps_a_rhyme_that_the_form_does_not_ask_for():
    poem = "I walk the {}\n$0And see the little boats go by again"
    endings = {}
    for end in "cliffs in wind and rain", "cliffs in wind and snow":
        fixes = offered(poem.format(end), "a.txt", "iambic-tetrameter", asked=False)
        texts = [text for title, text in fixes.items() if title.startswith(("Drop", "Change"))]
        endings[end.split()[-1]] = {text.split()[-1] for text in texts}
    assert endings == {"rain": {"again"}, "snow": {"again", "by"}}
