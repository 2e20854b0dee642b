import re
from html.parser import HTMLParser

import pytest

from tests.cli.samples import EXAMPLES, RIGHT
from tests.kept_forms import HYMN

SONNET = str(EXAMPLES / "sonnet.md")
COUPLET = "The sun has set behind the hill,\n“And all,” she said, “is dark and still.”\n"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_marks_stand_over_the_vowels(syllabify):
    assert syllabify("scan", stdin=COUPLET).out.splitlines() == [
        "-:1  couplet · iambic tetrameter · rhymed aa",
        "",
        "       ×  /     ×   /     ×  /       ×  /",
        "1 a  The sun | has set | be·hind | the hill,",
        "      ×   /         ×  /       ×   /     ×     /",
        "2 a  “And all,” | she said, | “is dark | and still.”   (caesura)",
    ]


def test_the_words_are_the_poets_own(syllabify):
    poem = "Dr. Lee is 7 & has $5 – or so\n古池や蛙飛び込む\n"
    marks, words, _, unsaid = syllabify("scan", stdin=poem).out.splitlines()[2:]
    assert words.replace("|", "").split()[2:11] == poem.split()[:9]
    assert marks[words.index("Dr.") :].startswith("/×")
    assert unsaid.endswith("古池や蛙飛び込む")
    html = syllabify("scan", "--output-format", "html", stdin=poem).out
    assert poem.split("\n")[0] in Page(re.sub("<h1>.*|<title>.*|<rt.*?</rt>", "", html)).text


def test_variations_are_named_and_explained(syllabify):
    poem = "# syllabify: form=blank-verse\nTo be, or not to be, that is the question\n"
    assert re.search(r"\(.*feminine ending.*caesura\)", syllabify("scan", stdin=poem).out)
    text = Page(syllabify("scan", "--output-format", "html", stdin=poem).out).text
    assert "caesura: a pause" in text
    assert "catalexis" not in text


@pytest.mark.parametrize(
    ("form", "names"),
    [
        ("auto", "short metre"),
        ("common-metre", "common metre"),
        ("6.6.8.6", "6.6.8.6 · iambic"),
    ],
)
def test_a_poem_has_one_name(syllabify, form, names):
    hymn = HYMN.replace("The winter sun", "The sun")
    heading = syllabify("scan", "--form", form, stdin=hymn).out.splitlines()[0]
    assert heading.startswith(f"-:1  {names} · rhymed")


def test_json_describes_each_poem(syllabify):
    (poem,) = syllabify("scan", SONNET, "--output-format", "json").json
    assert (poem["path"], poem["line"], poem["form"]) == (SONNET, 8, "sonnet")
    assert (poem["metre"], poem["feet"]) == ("iambic", 5)
    assert "".join(line["rhyme"] for line in poem["lines"]) == "ababcdcdefefgg"
    last = poem["lines"][-1]
    assert (last["line"], last["beats"]) == (21, "-+" * 5)
    assert len(last["syllables"]) == len(last["stress"]) == 10


def test_poems_keep_their_order_across_files_and_settings(syllabify, write):
    write({"a.haiku": f"{RIGHT}\n{RIGHT}", "b/c.txt": COUPLET, "b/syllabify.toml": "", "d.txt": ""})
    poems = syllabify("scan", ".", "--output-format", "json").json
    places = [(poem["path"], poem["line"]) for poem in poems]
    assert places == [("a.haiku", 1), ("a.haiku", 5), ("b/c.txt", 1)]


def test_the_page_marks_every_syllable_and_needs_nothing_else(syllabify):
    html = syllabify("scan", "--output-format", "html", stdin=COUPLET).out
    page = Page(html)
    assert page.tags.count("rt") == 16
    assert "iambic tetrameter" in page.text
    assert not page.attributes & {"src", "href"}
    assert "url(" not in html


def test_the_page_keeps_a_poem_as_text(syllabify, write):
    markup = "&lt;/title>&lt;script>alert(1)&lt;/script> &lt;img src=x onerror=y> &amp;lt;"
    write({"a.md": f"# {markup}\n\n{markup}  \nthe end {markup}\n"})
    page = Page(syllabify("scan", "a.md", "--output-format", "html").out)
    assert not {"script", "img"} & set(page.tags)
    assert "</title><script>alert(1)</script> <img src=x onerror=y> &lt;" in page.text


@pytest.mark.parametrize(
    ("name", "head", "title"),
    [
        ("a.md", "", "The sun has set behind the hill"),
        ("a.md", "---\ntitle: 'Dusk: a song'\nauthor: Ann\n---", "Dusk: a song"),
        ("a.md", '+++\ntitle = "Dusk"\n+++\n\nby Ann Lee', "Dusk"),
        ("a.md", "---\ntitle: Poems\n---\n# Dusk", "Dusk"),
        ("a.md", "# Dusk\n\nRobert Frost", "Dusk"),
        ("a.md", "# Dusk\n\n*Emily Dickinson (1830–1886)*", "Dusk"),
        ("a.md", "# Dusk\n\n## William Blake", "Dusk"),
        ("a.md", "# Dusk\n\n### by Ann Lee", "Dusk"),
        ("a.md", "# Annabel Lee\n\nEdgar Allan Poe", "Annabel Lee"),
        ("a.md", "# Dusk\n\nTraditional", "Dusk"),
        ("a.md", "# William Wordsworth\n\nTintern Abbey", "Tintern Abbey"),
        ("a.md", "# Odes\n\nTo Autumn", "To Autumn"),
        ("a.txt", "To Althea, from Prison", "To Althea, from Prison"),
        ("a.md", "# Dusk\n\n*after Emily Dickinson*", "Dusk"),
        ("a.md", "# Dusk\n\nAnn Lee, from *Evening Songs* (1994)", "Dusk"),
        ("a.md", "# Robert Frost\n\nTo Earthward", "To Earthward"),
        ("a.md", "# Poems\n\n## Annabel Lee", "Annabel Lee"),
        ("a.md", "# Edgar Allan Poe\n\n## Annabel Lee", "Annabel Lee"),
        ("a.md", "# Spring\n\nEvening Song", "Evening Song"),
        ("a.md", "# Dusk\n\n## II", "Dusk, II"),
        ("a.md", "# Sonnet 18\n\nWilliam Shakespeare", "Sonnet 18"),
        ("a.md", "# Dusk\n\nAnn Lee\n\n<!-- syllabify: form=couplet -->", "Dusk"),
        ("a.md", "# Dusk\n\n## Verse 1", "Dusk"),
        ("a.cho", "{title: Dusk}\n{start_of_verse}", "Dusk"),
        ("a.org", "#+TITLE: Dusk", "Dusk"),
        ("a.txt", "# Dusk", "Dusk"),
        ("a.txt", "DUSK\n\nAnn Lee\n\n1", "DUSK"),
        ("a.txt", "Title: Dusk\nAuthor: Ann Lee", "Dusk"),
        ("a.txt", "Dusk on the hill\n\nby Ann Lee", "Dusk on the hill"),
    ],
)
def test_the_title(syllabify, write, name, head, title):
    write({name: f"{head}\n\n{COUPLET}"})
    html = syllabify("scan", name, "--output-format", "html").out
    assert re.findall("<h1>(.*)</h1>", html) == [title]
    assert html.count('class="line"') == 2


def test_nothing_to_scan_gives_an_empty_result(syllabify):
    assert syllabify("scan")[:2] == (0, "")
    assert syllabify("scan", "--output-format", "json").json == []
    assert syllabify("scan", "--output-format", "html").out.endswith("</html>\n")


def test_a_song_shows_its_sections_and_differences(syllabify):
    song = str(EXAMPLES / "song.txt")
    assert re.search(r"(?s)Verse 2.*\(\+2.*\(stress: guitar", syllabify("scan", song).out)
    (poem,) = syllabify("scan", song, "--output-format", "json").json
    first, later = poem["lines"][2], poem["lines"][-2]
    assert (first["section"], first["counterpart"], later["section"]) == (
        "Verse 1",
        None,
        "Verse 2",
    )
    assert later["counterpart"] == {
        "text": first["text"],
        "extra_syllables": 0,
        "against_tune": ["guitar"],
    }


def test_the_page_gives_each_family_of_rhymes_a_style(syllabify):
    poem = "The night was bright above the hill\nand all the town lay down, so still"
    html = syllabify("scan", "--output-format", "html", stdin=poem).out
    families = {}
    for style, word in re.findall(r'<ruby class="\w+ (family\d)">(\w+)', html):
        families.setdefault(style, []).append(word)
    assert list(families.values()) == [["night", "bright"], ["hill", "still"], ["town", "down"]]
