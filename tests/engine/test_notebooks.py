"""In vaults, sites, editions and notebooks, the poems found are the poems there."""

from pathlib import Path

import pytest

from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.markup.files import decode
from tests.poems import GOOD, LIMERICK, OTHER, SONNET, WRONG, analyse, found, titled

A, B, C = WRONG.split("\n")
X, Y, Z = OTHER.split("\n")
PROSE = "I wrote this one before breakfast, while the house was cold and nobody had come down."
BR = f"{A}<br>\n{B}<br>\n{C}"


def each(pattern, text=WRONG):
    return "".join(pattern.replace("@@", line) for line in text.split("\n"))


def poems(text, path, form=None):
    listed = analyse(text, path, form).poems()
    return ["\n".join(line.text for line in poem.lines) for poem in listed if poem.form]


OBSIDIAN = [
    f"Frost on the ==window==\n==a kettle starts to sing==\n{C}",
    f"==**{A}**==\n==a kettle starts to sing\n{C}==",
    f"Frost on the ==win==dow\n{B}\n{C}",
    f"{A} %%one%% %%two%%\n%%{X}%%\n{B}\n{C}",
    f"%%\n# Draft\n\n{OTHER}\n```\n%%\n\n{WRONG}",
    f"{A} %% a note\nover two rows %%\n{B}\n{C}",
    f"{WRONG}\n^morning-1",
    f"> {A}\n> {B}\n> {C}\n\n^quote",
    f"{A}^[See [the diary](a.md),\npage two.]\n{B}\n{C} ^a1",
    f"![[frost.png|300]]\n[[Frost]] on the [[Windows|window]]\n{B}\n{C}",
    f"mood:: calm and slow\nplace:: the kitchen\n\n{WRONG}\n\n#haiku/winter",
    f"> [!poem]- Morning at home\n> {A}\n> {B}\n> {C}",
    f"[[2026-01-03]] | [[Winter poems]] | [[2026-01-05]]\n\n{WRONG}",
    f"{WRONG}\n\n## See also\n- [[{X}]]\n- [[{Y}]]\n- [[{Z}]]",
    f"{WRONG}\n\n```dataview\nlist from #haiku\nsort file.name\nlimit five\n```",
    f"Use `%%` to hide a draft.\n\n{WRONG}\n\nAnd `%%` again to end it.",
    f"<%* tp.file.title %>\n{A} [mood:: calm]\n{B}\n{C}<sup>1</sup>\n<% tp.date.now() %>",
    f"{WRONG}\n\n- [ ] {X}\n- [x] {Y}\n- [ ] {Z}",
]
PANDOC = [
    f"::: poem\n{WRONG}\n:::",
    f':::: {{.columns}}\n::: {{.column width="50%"}}\n{WRONG}\n:::\n::::',
    f":::note[A winter poem]\n{WRONG}\n:::",
    each("| @@\n"),
    each("> |   @@\n"),
    f"| {A}\n| {B}\n| the cat does\n  not move",
    f"[Frost]{{lang=en}} on the [window]{{.a #b}}\n{B}\n{C} [@diary2026, p. 4]",
    f'![](a.png){{fig-alt="A cold window"}}\n{WRONG}\n{{.verse .wide}}',
    f"```{{r}}\nx <- 1\nplot(x)\nsummary\n```\n\n{WRONG}\n\n$$\na\nb\nc\n$$",
    f"{{{{< pagebreak >}}}}\n{WRONG}",
]
SITES = [
    f'{{% include a.html\n  alt="a {{b}} c"\n\n  caption="The cold window" %}}\n{WRONG}',
    f"{{% capture poem %}}\n{WRONG}\n{{% endcapture %}}\n{{% include poem.html text=poem %}}",
    f"{{%- liquid\n  assign a = 1\n  echo a\n  echo b\n-%}}\n\n{WRONG}",
    f"{WRONG}\n{{: .poem}}\n\n[Next poem]({{% post_url 2026-01-05-rain %}})",
    f"{WRONG}\n\n[All the poems]({{{{ '/poems' | relative_url }}}})",
    f'{{{{< figure\n  src="a.jpg"\n  caption="*Frost* on a pane"\n>}}}}\n{WRONG}',
    f'{{{{% poem title="Morning" %}}}}\n{WRONG}\n{{{{% /poem %}}}}',
    f"{{{{< verse >}}}}{WRONG}{{{{< /verse >}}}}\n\n<!--more-->",
    f"{{# an older draft\n\n{OTHER}\n#}}\n{WRONG}",
    f'{{% set poem = {{\n  season: "winter",\n  mood: "calm"\n}} %}}\n{WRONG}',
    f'{{{{ youtube(id="a",\n  class="wide") }}}}\n{WRONG}',
    f'<div class="poem"\n  title="a > b">\n{BR}\n</div>',
    f'<span title="a > b\nc">{A}</span>\n{B}\n{C}',
    f'Frost on <span\nclass="a">the</span> window\n{B}\n{C}',
    f"<p>\n  {A}<br />{B}<br />the\n  cat does not move\n</p>",
    f'<div class="poem" markdown="1">\n\n{WRONG}\n\n</div>',
    f"<details>\n<summary>A poem for the morning</summary>\n\n{WRONG}\n\n</details>",
    f"<style>\n.a {{ b: c }}\n\np {{ d: e }}\n</style>\n\n{WRONG}",
]
EDGES = [
    f"12.\nWaiting for the tea\nby A. Writer\n{WRONG}",
    f"No. 12\nwaiting for the tea\nby jane doe\n{WRONG}",
    f"Waiting for the tea\nBy Jane Doe\n4 January 2026\n{WRONG}\n#haiku",
    f"12.\nWaiting for the tea\n— Jane Doe\n\n{WRONG}",
    f"[written on the train]\n{WRONG}",
    f"{A}\n[a line is lost here]\n{B}\n{C}",
    f"{WRONG}\n[The manuscript has a blot here, and the last word could as well be read as love "
    "or as prove, which some editors print.]",
]
LINKS = [
    f"{WRONG}\n\n[{X}](a)\n[{Y}](b)\n[{Z}](c)",
    f"{WRONG}\n\n[{X}](a)\n\n[{Y}](b)\n\n[{Z}](c)",
    f"{WRONG}\n\n1. [{X}](a)\n2. [{Y}](b)\n3. [{Z}](c)",
    f"{WRONG}\n\n[![a](b.png)](c) [{X}](d)\n\n<a href='a'>{Y}</a>\n\n[{Z}](b_(c))",
    each("@@\n\n") + "**[Read the next one now](a)** →",
    f"[{WRONG}](https://example.org)",
    f"[{A} / {B} / {C}](https://example.org)",
]
MDX = [
    f'<Poem\n  title="a > b"\n  onRead={{() => {{\n\n    count(1)\n  }}}}\n>\n{WRONG}\n</Poem>',
    f"<Poem>\n  **{A}**\n  {B}\n  [{C}](https://example.org/a)\n</Poem>",
    f"<Page>\n  <Poem>\n\n    *{A}*\n    {B}\n    {C}\n\n  </Poem>\n</Page>",
    f"<Poem>\n{each('  <Line>@@</Line>' + chr(10))}</Poem>",
    f"<>\n{A}{{' '}}\n{B}\n{C} {{props.mark}}\n</>",
    f"<div style={{{{ textAlign: 'center' }}}}>\n{A}<br />\n{B}<br />\n{C}\n</div>",
    f'# {{frontmatter.title}}\n\n<Image src={{frost}} alt="Frost" client:load />\n{WRONG}',
    f"{{poems.map((poem) => (\n  <Card\n    of={{poem}} />\n))}}\n\n{WRONG}",
    f'<Tabs.Item label="One">{WRONG}</Tabs.Item>',
    f"export const meta = {{\n  title: 'Morning',\n  mood: 'calm',\n}}\n\n{WRONG}",
]
HTML = [
    f"<head><title>A</title><meta charset=utf-8><p>{BR}",
    f'<p title="a > b\nc > d"\n>{BR}</p>',
    f'<p>{A}<br clear="all"\n/>{B}<BR>{C}</p>',
    f"<p>\n  Frost on\n  the window<br />{B}<br />the <em>cat</em>\n  does\n  not move\n</p>",
    f'<p>\n  <span class="a">{A}</span\n  ><br />{B}<br /><a href="/a"\n    >{C}</a\n  >\n</p>',
    f"<dl><dt>Waiting for the tea{each('<dd>@@')}</dl>",
    f"<dl><dt>Morning</dt>\n<dd>{BR}</dd></dl>",
    f"<div>{each('<div>@@</div>')}</div>",
    f"<div class=stanza>{each('<span class=line>@@</span>')}</div>",
    f"<div class=stanza>\n{each('<span class=i0>@@<br></span>' + chr(10))}</div>",
    f'<div><p class="line">Frost on\nthe window</p><p class=line>{B}</p><p class=line>{C}</div>',
    f'<p class="poem">\n  {A}\n  {B}\n  {C}\n</p>',
    f"<pre>\n{WRONG}\n</pre>",
    f"<nav><a href=a>{X}</a><br><a href=b>{Y}</a><br><a href=c>{Z}</a></nav><p>{BR}",
    f"<p>{BR}</p><ul>{each('<li><a href=a>@@</a>', OTHER)}</ul>",
    f"<div class=title>Waiting for the tea</div>{each('<div>@@</div>')}<div class=author>jo</div>",
    f"<p>{A}<span class=pagenum>page four</span><br>{B}<!-- a\nb --><br>{C}</p>",
    f"<script>if (a < b) write('<p>{X}<br>{Y}<br>{Z}')</script><p>{BR}",
    f"<![if !IE]><![what]><p>{BR}<![endif]>",
    f"<p>\n  {PROSE[:75]}\n  {PROSE[75:]}\n</p>\n<blockquote><p>{BR}<footer>jane doe</footer>",
    f"---\nlayout: a\n---\n{{% if a > b %}}<p>{A}<br>\n{{% endif %}}{B}<br>{C}{{{{ a }}}}</p>",
    f"<p>Morning<br><br>{BR}<br>\n<br>Thanks for reading!</p>",
    f"<div class='post title'>{BR}<br>&nbsp;<br>Thanks for reading!</div>",
    f"<p>Frost on <span class=title>the</span> window<br>{B}<br>{C}<span class=author>jo</span>",
    f"<div class='whitespace-pre-line'>\n{WRONG}<br>— A. Writer</div>",
]
TEI = [
    f"<lg>{each('<l>@@</l>')}</lg>",
    f"<lg>\n<head>Waiting for the tea</head>\n\n{each('<l>@@</l>' + 2 * chr(10))}</lg>",
    f"<lg><l>Frost on\n   the window</l>\n<pb n='2'/>\n<l>{B}</l>\n<l>\n{C}\n</l></lg>",
    f"<lg><l>Frost on the<lb/>win<lb break='no'/>dow</l><l>{B}</l><l>{C}</l></lg>",
    f"<lg><l><seg>Frost on the win<sb/></seg>\n  <seg>dow</seg></l><l>{B}</l><l>{C}</l></lg>",
    f"<p>Frost on the win\n  <lb break='no'/>dow\n  <lb/>{B}\n  <lb/>{C}</p>",
    f"<lg><l>{A}</l><note>\n<p>{X}</p>\n\n<l>{Y}</l></note><l>{B}</l><l>{C}</l></lg>",
    f"<lg><l>Frost on the <choice>\n<sic>widow</sic>\n<corr>window</corr>\n</choice></l><l>{B}</l>"
    "<l>the <del>dog</del><add>cat</add> does <app><lem>not</lem><rdg>so</rdg></app> move</l></lg>",
    f"<tei:lg>{each('<tei:l>@@</tei:l>')}</tei:lg><tei:byline>jane doe</tei:byline>",
    f"<teiHeader><title/><p>{OTHER}</p></teiHeader><p>{A}<lb/>\n{B}<lb/>\n{C}</p>",
    f"<haiku><title>Waiting for the tea</title>{each('<line>@@</line>')}</haiku>",
    f"<poem><![CDATA[{WRONG}]]></poem>",
]
ORG = [
    f"* A\n:drafts:\n{OTHER}\n\n{OTHER}\n:End:\n{WRONG}",
    f"* A\n:smile:\n{WRONG}\n* B\n:end:",
    f"* COMMENT Old\n{OTHER}\n\n** Older\n{OTHER}\n\n* COMMENTS\n{WRONG}",
    f"* A\n** TODO [#A] COMMENT Old\n{OTHER}\n* B\n{WRONG}",
    f"Frost on the <<<window>>>\n{B}\n<<cat>>{C}",
    f"{A} [cite/t:see @diary p. 4;@letters]\n{B}\n{C}[fn::See [[https://a.org][this]] too.]",
    f"{WRONG}\n\n[[file:a.org][{X}]]\n\n[[file:b.org][{Y}]]\n\n[[id:c][{Z}]]",
    f"* A\n{WRONG}\n* Index\n{each('- [[file:a.org][@@]]' + chr(10), OTHER)}",
    f":PROPERTIES:\n:ID: 1\n:END:\n#+title: Morning\n#+filetags: :haiku:\n\n{WRONG}",
]
KEPT = [
    *(("a.md", text) for text in OBSIDIAN + SITES + EDGES + LINKS),
    *(("a.qmd", text) for text in PANDOC),
    *(("a.txt", text) for text in EDGES),
    *(("a.mdx", text) for text in MDX),
    *(("a.html", text) for text in HTML),
    *(("a.xml", text) for text in TEI),
    *(("a.org", text) for text in ORG + EDGES),
]


@pytest.mark.parametrize(("path", "text"), KEPT)
def test_the_poem_found_is_the_poem_there(path, text):
    assert poems(text, path, "haiku") == [WRONG]
    assert found(text, path, "haiku") == [("syllable-count", B)]


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("layouts").iterdir()))
def test_each_layout_in_each_encoding_and_line_ending(path):
    text = path.read_text(encoding="utf-8")
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        for newline in ("\n", "\r\n", "\r"):
            saved = decode(text.replace("\n", newline).encode(encoding))
            assert found(saved, path.name, "haiku") == [("syllable-count", B)]


@pytest.mark.parametrize(
    ("path", "line"),
    [
        *(("a.md", line) for line in ["a == b", "x^2 and y", "all 100%% of it", "a ==b", "{{ a"]),
        ("a.md", "| a | b"),
        ("a.md", "the end ::: of it"),
        ("a.mdx", "one < two <3"),
        ("a.html", "one < two & three"),
        ("a.org", "COMMENT on the rain"),
    ],
)
def test_what_only_looks_like_markup_is_read(path, line):
    assert analyse(f"{line}\n\npond }}}}", path).spoken_lines()[1][0] == line


@pytest.mark.parametrize("comment", ["%% @ %%", "%%@%%", "%%\n@\n%%", "{# @ #}"])
def test_directives_in_a_notebooks_comments(comment):
    def rules(text):
        return [rule for rule, _ in found(text, "haiku.md")]

    ignore, tanka = (comment.replace("@", f"syllabify: {it}") for it in ("ignore", "form=tanka"))
    assert rules(f"{tanka}\n{GOOD}") == ["line-count"]
    assert rules(f"{ignore}\n{WRONG}") == []
    assert rules(f"{ignore}\n{GOOD}") == ["unused-ignore"]


def test_an_ignore_after_a_line_covers_only_that_line():
    text = f"{A} now\n{B} %% syllabify: ignore %%\n{C}"
    assert found(text, "haiku.md") == [("syllable-count", f"{A} now")]


WRAPPED = f"<p>\n  {A}<br />a kettle\n  starts&nbsp;to <i>sing</i><br />{C}\n</p>"


def test_a_wrapped_line_is_one_line_whose_words_know_their_rows():
    analysis = analyse(WRAPPED, "haiku.html")
    assert analysis.spoken_lines() == ([1, 1, 2], [A, "a kettle starts\xa0to sing", C])
    line = analysis.poems()[0].lines[1]
    for word in ("kettle", "starts", "sing"):
        offset = line.text.index(word)
        row, start, end = line.span(offset, offset + len(word))
        assert analysis.source[row][start:end] == word
        assert line.offset(start, row) == offset
    assert line.part(9, len(line.text)).whole == line.ending
    (finding,) = analysis.findings()
    assert (finding.span, finding.message[:11]) == (line.whole, "6 syllables")


@pytest.mark.parametrize("tag", ["p", "div", "dd"])
def test_a_formatter_wraps_lines_that_each_have_an_element(tag):
    margin = " " * 48
    rows = [
        f"<{tag}>\n{margin}{line[: line.rindex(' ', 0, 33)]}\n"
        f"{margin}{line[line.rindex(' ', 0, 33) + 1 :]}\n</{tag}>"
        for line in SONNET.split("\n")
    ]
    assert poems("\n".join(rows), "a.html", "sonnet") == [SONNET]


def test_stanzas_and_poems_of_an_edition():
    lines = [f"<l>{line}</l>" for line in SONNET.split("\n")]
    stanzas = "".join(f"<lg>{''.join(lines[at : at + 4])}</lg>" for at in range(0, 14, 4))
    text = f"<div><head>One\nday</head>{stanzas}</div>\n<div>{stanzas}</div>"
    listed = titled(analyse(text, "a.xml"))
    assert [(it.title, it.sizes) for it in listed] == [
        ("One day", (4, 4, 4, 2)),
        (None, (4, 4, 4, 2)),
    ]


@pytest.mark.parametrize("path", ["a.txt", "a.md", "a.org"])
@pytest.mark.parametrize("form", ["limerick", "free", "metre=anapestic feet=3,3,2,2,3"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("title", ["Kilkee", "The cat who went to sea"])
@pytest.mark.parametrize("header", ["No. 12\n@\nby A. Writer", "XII\n@\nBy anon.", "12\n@\nJo Doe"])
def test_a_number_a_title_and_a_byline(path, form, gap, title, header):
    text = header.replace("@", title) + gap + LIMERICK.replace("boat", "boat\n[a pause]")
    (poem,) = titled(analyse(text, path, form))
    assert (poem.title, [line.text for line in poem.lines]) == (title, LIMERICK.split("\n"))


@pytest.mark.parametrize("form", ["haiku", "auto", "free"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "byline", ["by Jane Doe", "*by A. Writer*", "— Basho", "W. B. Yeats", "### by Jane Doe"]
)
def test_a_byline_under_a_heading_is_not_the_title(form, gap, byline):
    (poem,) = titled(analyse(f"# Morning\n\n{byline}{gap}{GOOD}", "a.md", form))
    assert (poem.title, len(poem.lines)) == ("Morning", 3)


@pytest.mark.parametrize(
    ("top", "title"),
    [
        ("# Morning\n*Jane Doe*", "Morning"),
        ("# Morning\n\n4 January 2026", "Morning"),
        ("# Winter poems\n\nCold Morning", "Cold Morning"),
        ("# Winter\n\nThe Kettle", "The Kettle"),
        ("# Winter\n## Cold Morning", "Cold Morning"),
        ("# By Moonlight", "By Moonlight"),
        ("12.\n\nCold Morning", "Cold Morning"),
    ],
)
def test_which_line_above_is_the_title(top, title):
    assert [poem.title for poem in titled(analyse(f"{top}\n\n{GOOD}", "a.md", "haiku"))] == [title]


@pytest.mark.parametrize(
    ("first", "second", "titles"),
    [
        ("# Winter haiku\n\n1", "2", ["Winter haiku, 1", "Winter haiku, 2"]),
        ("# Journal\n\n4 January 2026", "5 January 2026", ["4 January 2026", "5 January 2026"]),
        ("---\ntitle: Winter\n---\n# Frost", "*late snow*", ["Frost", "late snow"]),
    ],
)
def test_the_titles_of_several_poems(first, second, titles):
    analysis = analyse(f"{first}\n\n{GOOD}\n\n{second}\n\n{GOOD}", "a.md", "haiku")
    assert [poem.title for poem in titled(analysis)] == titles


def test_a_title_under_a_number_is_too_short_to_be_a_line():
    assert found(f"12\nThe cat who went to sea\n{LIMERICK}", form="limerick") == []
    first = LIMERICK.split("\n")[0]
    assert found(f"12\n{first}\n{LIMERICK}", form="limerick")[0][0] == "line-count"


@pytest.mark.parametrize("path", ["a.md", "a.mdx", "a.html"])
@pytest.mark.parametrize(("gap", "sizes"), [("\n<br />\n", (3,)), ("<br>\n<br>\n", (1, 1, 1))])
def test_a_break_on_a_row_of_its_own(path, gap, sizes):
    assert analyse(GOOD.replace("\n", gap), path, "haiku").poems()[0].sizes == sizes


@pytest.mark.parametrize("form", ["haiku", "free", "blank-verse"])
@pytest.mark.parametrize(
    "line",
    [
        "by the stove a kettle sings",
        "By six the road was gone",
        "By soldiers battered down,",
        "by morning",
        "by your side",
        "by walking slowly",
        "By Sunday",
    ],
)
def test_a_line_that_opens_with_by_is_verse(form, line):
    text = f"Frost on the window\n{line}\nthe cat does not move"
    (poem,) = analyse(text, "a.md", form).poems()
    assert len(poem.lines) == 3


@pytest.mark.parametrize(
    ("line", "is_verse"),
    [
        ("Note: the milk is off, and so am I", True),
        ("Day 3: I didn't think of you at all", True),
        ("Copyright lawyers circle overhead", True),
        ("Part 2: The Journey Home", False),
        ("Date: 4 January 2026", False),
    ],
)
def test_a_line_of_metre_may_open_as_a_label_does(line, is_verse):
    text = (
        f"The snow began a little after four\n{line}\nand all the roads were gone before the dark"
    )
    poems = analyse(text, "a.md", "blank-verse").poems()
    assert (line in [it.text for poem in poems for it in poem.lines]) == is_verse


@pytest.mark.parametrize(("path", "text"), [("a.md", EDGES[0]), ("a.html", HTML[5])])
def test_a_haiku_is_guessed_and_only_its_lines_have_hints(path, text):
    analysis = analyse(text, path)
    assert [label for _, _, label in Hinter(analysis).hints(0, 9)] == ["5", "6/7", "5"]
