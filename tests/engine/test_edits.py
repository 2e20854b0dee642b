"""An analysis that has followed edits is the same as a fresh one."""

import json
from functools import partial
from operator import attrgetter
from random import Random

import pytest

from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.markup.document import Document
from syllabify_lsp.markup.formats import format_of
from tests.poems import GOOD, WRONG, analyse
from tests.random_text import apply_edit, random_document, random_edit


def results(analysis, hinter):
    return list(hinter.hints(0, len(analysis.source))), analysis.findings(), analysis.poems()


def follow_edits(path, random, text, edits):
    rows = text.split("\n")
    analysis = analyse("\n".join(rows), path)
    hinter = Hinter(analysis)
    for _ in range(edits):
        start, end, text = random_edit(random, rows)
        rows[start[0] : end[0] + 1] = new = apply_edit(rows, start, end, text)
        analysis.replace(start[0], end[0] + 1, new)
        if random.random() < 0.3:  # an editor asks about only what it shows
            list(hinter.hints(start[0], start[0] + 5))
            continue
        fresh = analyse("\n".join(rows), path)
        assert results(analysis, hinter) == results(fresh, Hinter(fresh)), "\n".join(rows)


@pytest.mark.parametrize(
    "path", ["a.md", "haiku.md", "a.mdx", "a.txt", "a.haiku", "a.org", "haiku.org", "haiku.html"]
)
@pytest.mark.parametrize("seed", range(6))
def test_random_edits(path, seed):
    random = Random(seed)
    follow_edits(path, random, random_document(random, random.choice([3, 25, 40])), edits=40)


TEMPLATE_PIECES = [
    "{% highlight c %}", "{% endhighlight %}", "{% comment %}", "{% endcomment %}", "{% raw %}",
    "{% endraw %}", "{{< highlight go >}}", "{{< /highlight >}}", "{/*", "*/}", "`", "```", "~~~",
    "{/* syllabify: form=tanka */}", "import A from 'a'", "export const a = {", "}", "<!--", "-->",
    "<p>", "</p>", "<h2>", "<script>", "</script>", "# Title", "- ", "> ", "    ", "<br>",
]  # fmt: skip
FRONT_MATTER_PIECES = [
    "---", "---", "---", "+++", "...", "form: tanka", "layout: haiku", "title: A", "note: |", "  a",
    "form = 'tanka'", "[extra]", "params:", "  form: haiku", "form:", "'", "tit",
]  # fmt: skip


def follow_row_edits(path, random, pieces, size):
    """Rows come and go whole, so that what opens is often closed."""

    def some_rows(count):
        chosen = random.choices([*pieces, *[GOOD, WRONG, "", "", ""] * 3], k=count)
        return "".join(piece + random.choice("\n\n\n ") for piece in chosen).split("\n")

    rows = [pieces[0], *some_rows(size)]
    analysis = analyse("\n".join(rows), path)
    hinter = Hinter(analysis)
    for _ in range(60):
        first = random.randrange(len(rows))
        last = min(first + random.randint(1, 4), len(rows))
        rows[first:last] = new = some_rows(random.randint(0, 2))
        analysis.replace(first, last, new)
        fresh = analyse("\n".join(rows), path)
        assert analysis.document.front_matter == fresh.document.front_matter
        assert results(analysis, hinter) == results(fresh, Hinter(fresh)), "\n".join(rows)


@pytest.mark.parametrize("path", ["haiku.md", "haiku.mdx", "haiku.html"])
@pytest.mark.parametrize("seed", range(6))
def test_random_edits_among_templates(path, seed):
    follow_row_edits(path, Random(seed), TEMPLATE_PIECES, size=50)


NOTEBOOK_PIECES = [
    "# A {form=haiku}", "## B {form=tanka}", "## C", "### D", "# E", "Title {form=senryu}", "===",
    "<!-- syllabify: form=free -->", "%%", "%% syllabify: ignore %%", "==a", "b==", "^[a", "]",
    "^id", "::: verse", "| a line", "  goes on", "{% include a", "%}", "{{< a", ">}}", "{{", "}}",
    "{#", "#}", "<Poem a={{", "}}>", "<Poem", ">", "</Poem>", "{", "}", "    far in", "[a link](b)",
    "[a note]", "$$", "`", "12.", "by A. Writer", "<div>", "a<br>", '<i a="', '">',
]  # fmt: skip
PAGE_PIECES = [
    "<lg>", "</lg>", "<l>", "</l>", "<l>an old pond</l>", "<note>", "</note>", "<head>", "<div>",
    "</div>", "<dd>", "<p>", "<br>", "<lb/>", '<p a="b >', '">', "<pre>", "<a href=a>", "&amp;",
    "<!-- syllabify: ignore -->", "<!--", "-->", "<!-- syllabify: form=tanka -->",
]  # fmt: skip
ORG_PIECES = [
    "* A", "** B", "*** C", "* COMMENT D", "** COMMENT E", ":notes:", ":end:", ":PROPERTIES:",
    ":FORM: tanka", "* F\n:PROPERTIES:\n:FORM: senryu\n:END:", "** G\n:PROPERTIES:\n:FORM: free",
    "# syllabify: form=tanka", "#+begin_verse", "#+end_verse", "[[a][a link]]", "[cite:@a]",
]  # fmt: skip


@pytest.mark.parametrize(
    ("path", "pieces"),
    [
        ("a.md", NOTEBOOK_PIECES[:8]),
        ("haiku.md", NOTEBOOK_PIECES),
        ("haiku.mdx", NOTEBOOK_PIECES),
        ("haiku.html", PAGE_PIECES),
        ("haiku.xml", PAGE_PIECES),
        ("haiku.org", ORG_PIECES),
    ],
)
@pytest.mark.parametrize("seed", range(4))
def test_random_edits_to_notebooks_and_pages(path, pieces, seed):
    follow_row_edits(path, Random(seed), pieces, size=50)


@pytest.mark.parametrize("path", ["haiku.md", "haiku.txt", "haiku.html"])
@pytest.mark.parametrize("seed", range(6))
def test_random_edits_to_front_matter(path, seed):
    follow_row_edits(path, Random(seed), FRONT_MATTER_PIECES, size=8)


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_to_json(seed):
    random = Random(seed)
    entries = [json.dumps(it) for it in ({"text": GOOD}, {"haiku": WRONG}, GOOD.split("\n"), {})]
    rows = ["[", *(f"{entry}," for entry in random.choices(entries, k=10)), "{}]"]
    analysis = analyse("\n".join(rows), "haiku.json")
    hinter = Hinter(analysis)
    for _ in range(30):
        first = random.randrange(1, len(rows))
        last = min(first + random.randint(0, 2), len(rows) - 1)
        rows[first:last] = new = [f"{random.choice(entries)},", ""][: random.randint(1, 2)]
        analysis.replace(first, last, new)
        fresh = analyse("\n".join(rows), "haiku.json")
        assert results(analysis, hinter) == results(fresh, Hinter(fresh))


@pytest.mark.parametrize("path", ["a.md", "a.txt", "a.org"])
@pytest.mark.parametrize("seed", range(3))
def test_random_edits_in_one_long_stanza(path, seed):
    follow_edits(path, Random(seed), f"{GOOD}\n" * 300, edits=12)


COUPLET = "The winter sun is low behind the hill\nand all the fields below are white and still\n"


@pytest.mark.parametrize("form", ["blank-verse", "couplet", "lyrics", "haiku"])
@pytest.mark.parametrize("seed", range(3))
def test_random_edits_in_a_long_stanza_that_has_a_form(form, seed):
    ignored = COUPLET.replace("hill", "great big hill # syllabify: ignore")
    text = f"# syllabify: form={form}\n" + (COUPLET * 9 + ignored) * 26
    follow_edits("a.txt", Random(seed), text, edits=8)


@pytest.mark.parametrize("title", ["", "Winter Fields\n"])
def test_a_long_stanza_is_one_stanza_of_one_poem(title):
    rows = (title + COUPLET * 250).split("\n")
    rows[-100] = rows[-100].replace("still", "bare")
    analysis = analyse("\n".join(rows), form="couplet")
    assert [poem.sizes for poem in analysis.poems()] == [(500,)]
    assert [(it.rule, it.span.line) for it in analysis.findings()] == [("rhyme", len(rows) - 100)]
    for text in (
        "# syllabify: ignore\n{}",
        "snow\nslow\n\n# syllabify: ignore\n{}",
        "{}# syllabify: ignore",
    ):
        assert analyse(text.format("\n".join(rows)), form="couplet").findings() == []


@pytest.mark.parametrize("form", ["blank-verse", "couplet"])
def test_a_key_in_a_long_stanza_leaves_most_of_it_as_it_was_read(form):
    analysis = analyse(COUPLET * 1000, form=form)
    before = {region for _, region in analysis.regions}
    analysis.replace(1000, 1001, ["The sun is low behind the hill"])
    changed = {region for _, region in analysis.regions if region.poems} - before
    assert sum(len(poem.lines) for region in changed for poem in region.poems) <= 120


def numbered_lines(count):
    return [f"the pond has {number} frogs" for number in range(count)]


@pytest.mark.parametrize("path", ["a.md", "a.txt", "a.org"])
@pytest.mark.parametrize(
    "rows",
    [
        ["an old kettle # syllabify: ignore"],
        ['   "old kettles *kettle* sang[1] &amp; so did I'],
        ["an old *kettle"],
        ["an old", "kettle"],
        ["an old kettle", ""],
        [],
    ],
)
def test_an_edit_to_a_long_stanza_reads_few_of_its_rows(path, rows, monkeypatch):
    analysis = analyse("\n".join(numbered_lines(3000)), path)
    read, rows_read = Document._read, []

    def counting(document, first, last):
        rows_read.append(last - first)
        return read(document, first, last)

    monkeypatch.setattr(Document, "_read", counting)
    analysis.replace(1000, 1001, rows)
    assert sum(rows_read) < (600 if "" in rows else 60)
    assert analysis.poems() == analyse("\n".join(analysis.source), path).poems()


def test_a_comment_may_be_closed_far_down_a_long_stanza():
    analysis = analyse("\n".join(numbered_lines(1000)), "a.md")
    before = set(analysis.document.blocks)
    analysis.replace(300, 301, ["an old <!-- pond"])
    assert len(set(analysis.document.blocks) - before) == 1
    analysis.replace(900, 901, ["an old --> pond"])
    assert [poem.sizes for poem in analysis.poems()] == [(400,)]


@pytest.mark.parametrize("path", ["a.md", "a.txt", "a.org"])
@pytest.mark.parametrize("opening", ["", "```haiku", "#+begin_verse", "- a list"])
def test_a_letter_in_a_long_stanza_replaces_one_block(path, opening):
    document = analyse("\n".join([opening, *numbered_lines(1000)]), path).document
    splice = document.replace(500, 501, ["an old pond"])
    assert len(splice.removed) == len(splice.added) == 1


LONG_STANZA_PIECES = [
    "", "", "*", "*", "_", "**", "`", "[", "]", "](a)", "<!--", "-->", "<!-- a -->", "<!-->",
    "<br>", "<i>", "<div>", "<h2>", "<rt>", "</rt>", "\\", "#", "# ", "- ", "> ", "1. ", "    ",
    "---", "===", "```", "a | b", "-|-", "| ", "%%", "==", "{{", "}}", "[G]", "G C D", "Am",
    "A B C", "[a]: b", " # syllabify: ignore", "<!-- syllabify: form=couplet -->", "* ", '"',
    "# syllabify: form=free", ":notes:", ":end:", "[[a][b]]", "[fn:1]", ": ", "#+begin_verse",
    "{c: a}", "{sot}", "{eot}",
]  # fmt: skip


def state(document):
    fields = attrgetter(
        "kind", "fence", "parted", "continued", "height", "chords", "directives", "lines"
    )
    return document.starts, document.restarts, list(map(fields, document.blocks))


@pytest.mark.parametrize("path", ["a.md", "a.mdx", "a.txt", "a.org", "a.cho"])
@pytest.mark.parametrize("seed", range(4))
def test_random_markup_in_a_long_stanza(path, seed):
    """Most edits are undone later, so that the stanza stays long."""
    random = Random(seed)
    rows = numbered_lines(random.choice([130, 241, 380]))
    read = partial(Document, format=format_of(path), forms=["haiku"])
    document, done = read("\n".join(rows)), []
    for _ in range(120):
        if done and random.random() < len(done) / 8:
            first, last, new = done.pop()
        else:
            near = done[-1][0] if done and random.random() < 0.6 else random.randrange(len(rows))
            first = min(max(near + random.randint(-3, 3), 0), len(rows) - 1)
            last = min(first + random.choice([1, 1, 1, 2, 3]), len(rows))
            shapes = random.choices(["{}", "{}so on", "so {}on", "so {}"], k=random.randint(0, 3))
            new = [shape.format(random.choice(LONG_STANZA_PIECES)) for shape in shapes] or ["so"]
            done.append((first, first + len(new), rows[first:last]))
        rows[first:last] = new
        document.replace(first, last, new)
        assert state(document) == state(read("\n".join(rows))), (first, new)


@pytest.mark.parametrize("path", ["a.md", "a.txt", "a.org"])
@pytest.mark.parametrize("opening", ["", "```haiku", "#+begin_verse", "- a list", "> a quote"])
def test_typing_among_markup_in_a_long_stanza(path, opening):
    random = Random(opening)
    marks = ["_", "*", "**", "`", "[", "]", "[1]", "&amp;", "<br>", "<i>", "\\", ":", "/", "=", "#"]
    pieces = [*marks, *["pond", " ", " ", "a frog "] * 5]
    rows = [opening, *["an old pond"] * 220]
    rows += ["so " + "".join(random.choices(pieces, k=6)) for _ in range(12)]
    document = analyse("\n".join(rows), path).document
    for _ in range(150):
        row = random.randrange(221, len(rows))
        at = random.randint(0, len(rows[row]))
        typed = random.choice(["", "a", " ", ":", "-", " pond "])
        rows[row] = rows[row][:at] + typed + rows[row][at + random.choice([0, 0, 1, 3]) :] or "so"
        document.replace(row, row + 1, [rows[row]])
        fresh = analyse("\n".join(rows), path).document
        assert [it.lines for it in document.blocks] == [it.lines for it in fresh.blocks]


@pytest.mark.parametrize(
    ("path", "frame", "line"),
    [("haiku.html", "<p>\n{}</p>\n", "{}<br>\n"), ("haiku.xml", "<lg>\n{}</lg>\n", "<l>{}</l>\n")],
)
def test_an_edit_to_a_page_reads_only_what_is_near_it(path, frame, line):
    poem = frame.format("".join(map(line.format, GOOD.split("\n"))))
    analysis = analyse(f"<body>\n<div>\n{poem * 500}</div>", path)
    before = set(analysis.document.blocks)
    analysis.replace(1004, 1005, [analysis.source[1004].replace("whisper", "sing")])
    assert [finding.span.line for finding in analysis.findings()] == [1004]
    assert len(set(analysis.document.blocks) - before) == 1


@pytest.mark.parametrize("path", ["haiku.md", "haiku.txt", "haiku.org"])
def test_an_edit_reads_only_what_is_near_it(path):
    analysis = analyse(f"{GOOD}\n\n" * 500, path)
    analysis.findings()
    before = {region for _, region in analysis.regions}
    analysis.replace(1000, 1003, WRONG.split("\n"))
    assert [finding.span.line for finding in analysis.findings()] == [1001]
    assert len({region for _, region in analysis.regions} - before) <= 3
