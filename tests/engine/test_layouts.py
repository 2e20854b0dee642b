"""However a haiku is kept, its one wrong line is found, and nothing else."""

import json
from pathlib import Path

import pytest

from syllabify_lsp.markup.files import decode
from tests.poems import MESSAGE, OTHER, WRONG, analyse, found

A, B, C = WRONG.split("\n")
PROSE = "I wrote this one before breakfast, while the house was cold and nobody had come down."
WRAPPED = (
    "These were written over one winter, mostly on the train to work, and\n"
    "then copied out in the evening with very little changed, except where\n"
    "a word would not fit."
)
FILES = {
    path.name: path.read_text() for path in sorted(Path(__file__).with_name("layouts").iterdir())
} | {
    "numbered.txt": f"1.\n{OTHER}\n\n2.\n{WRONG}\n",
    "numbered-no-gaps.txt": f"#1\n{OTHER}\n#2\n{WRONG}\n",
    "roman.txt": f"I.\n\n{OTHER}\n\nII\n\n{WRONG}\n",
    "dated.txt": f"2026-01-03\n{OTHER}\n\nJanuary 4, 2026\n{WRONG}\n",
    "title-apart.txt": f"Winter Morning\nby A. Writer\n\n{WRONG}\n\n(c) 2026 A. Writer\n",
    "title-lower.txt": f"morning\n{WRONG}\n",
    "title-underlined.txt": f"Morning\n=======\n{WRONG}\n",
    "keys.txt": f"Title: Morning\nAuthor: A. Writer\n{WRONG}\n",
    "signed.txt": f"{WRONG}\nMatsuo Basho\n",
    "signed-handle.txt": f"{WRONG}\n- @someone\n\n#haiku #winter\n",
    "indented.txt": f"    {A}\n\t{B}\n        {C}\n",
    "fortune.txt": f"{OTHER}\n%\n{WRONG}\n%\n",
    "starred.txt": f"{OTHER}\n* * *\n{WRONG}\n---\n{OTHER}",
    "pipes.txt": f"{A} | {B} | {C}\n",
    "tight-slashes.txt": f"{A}/{B}/{C}\n",
    "double-slashes.txt": f"{A} // {B} // {C}\n",
    "semicolons.txt": f"{A}; {B}; {C}\n",
    "slashes-signed.txt": f"Morning\n{A} / {B} / {C}\n-- A. Writer\n",
    "spread.txt": f"{A}\n\n\n{B}\n\n\n{C}\n",
    "original-above.txt": f"古池や蛙飛び込む水の音\n{WRONG}\n",
    "amid-wrapped-prose.txt": f"{WRAPPED}\n\n{WRONG}\n\n{WRAPPED}\n",
    "introduced.txt": f"{PROSE}\n{WRONG}\n",
    "counted.txt": f"{A} (5)\n{B} (7)\n{C} [5 syllables]\n",
    "counts-first.txt": f"5: {A}\n7: {B}\n5: {C} #haiku #winter\n",
    "header.txt": f"Title: Morning\nPlace: Portland, Maine\nMood: calm\n\n{WRONG}\n",
    "names.txt": f"Morning\nA. Writer\nWinter Poems\n\n{WRONG}\n",
    "journal.txt": f"2026-01-04: {A} / {B} / {C} - Jane Doe\n",
    "keys.yml": f"line1: {A}\nline2: {B}\nline3: {C}\n",
    "block.yml": f"- title: Morning\n  text: |\n    {A}\n    {B}\n    {C}\n",
    "string.toml": f'[[haiku]]\ntitle = "Morning"\ntext = """\n{WRONG}\n"""\n',
    "columns.md": f"| 5 | 7 | 5 |\n|---|---|---|\n| {A} | {B} | {C} |\n",
    "callout.md": "> [!quote] A morning haiku\n> " + WRONG.replace("\n", "\n> "),
    "emphasised-title.md": f"**Waiting for the tea**\n{WRONG}\n*jane doe*\n",
    "remarks.md": f"I wrote this on the train.\nI hope you like it.\n\n{WRONG}\n",
    "navigation.md": f"{WRONG}\n\n[Previous haiku](a) | [Back to the index](/) | [Next haiku](b)",
    "signed-fence.md": f"```\n{WRONG}\n  -- @jane_doe\n```\n",
    "bold-title.md": f"**Morning**\n{WRONG}\n\n*by A. Writer*\n",
    "setext.md": f"Morning\n-------\n\n{WRONG}\n",
    "rule-below.md": f"{WRONG}\n---\n",
    "bullets.md": f"- {A}\n- {B}\n- {C}\n",
    "list-of-poems.md": "1. "
    + OTHER.replace("\n", "\n   ")
    + "\n2. "
    + WRONG.replace("\n", "\n   "),
    "list-of-slashes.md": "- " + OTHER.replace("\n", " / ") + f"\n- {A} / {B} / {C}\n",
    "one-row.md": f"{A}<br>{B}<br/>{C}\n",
    "centred.md": f'<p align="center">\n{A}<br>\n{B}<br>\n{C}\n</p>\n',
    "html-paragraphs.md": f"<p>{A}</p>\n<p>{B}</p>\n<p>{C}</p>\n",
    "plain-fence.md": f"# Morning\n\n{PROSE}\n\n```\n{WRONG}\n```\n\n```\npip install x==1\n```\n",
    "text-fence.md": f"~~~text\n{WRONG}\n~~~\n",
    "indented.md": f"# Morning\n\n    {A}\n    {B}\n    {C}\n",
    "table.md": f"| Day | Haiku |\n|---|---|\n| 1 | {A}<br>{B}<br>{C} |\n",
    "pictured.md": f"![a frosted pane](frost.jpg)\n{WRONG}\n\n[Back to the index](index.md)\n",
    "entities.md": f"&nbsp;&nbsp;{A}&hellip;\n{B}\n&ldquo;{C}&rdquo;\n",
    "toml-front-matter.md": f'+++\ntitle = "Morning"\ndate = 2026-01-04\n+++\n{WRONG}\n',
    "quoted-paragraphs.md": f"> {A}\n>\n> {B}\n>\n> {C}\n",
    "paragraphs-twice.md": "\n\n".join(["# Two", *OTHER.split("\n"), A, B, C, "— A. Writer"]),
    "short-notes.md": f"Here is one for today.\n\n{WRONG}\n\nThanks for reading!\n",
    "liquid.md": f"{{% raw %}}\n{WRONG}\n\n* [{{{{ a.title }}}}](x) by {{{{ a.by }}}}\n",
    "headline.org": f"* Morning  :winter:\n{A} \\\\\n{B} \\\\\n{C}[fn:1]\n\n[fn:1] A note.\n",
    "quote.org": f"# note\n#+begin_quote\n{WRONG}\n#+end_quote\n#+begin_src sh\nls\n#+end_src\n",
    "page.html": f"<html><head><title>Haiku</title></head><h1>Morning</h1><p>{A}<br>{B}<br>{C}</p>",
    "lines.json": json.dumps([{"title": "Morning", "lines": [A, B, C]}], indent=2),
    "keyed.json": json.dumps({"haiku": [{"line1": A, "line2": B, "line3": C, "author": "A"}]}),
    "rows.jsonl": json.dumps({"haiku": OTHER}) + "\n" + json.dumps({"haiku": f"{A} / {B} / {C}"}),
}


@pytest.mark.parametrize("name", FILES)
def test_the_wrong_line_is_the_one_finding(name):
    assert found(FILES[name], name, "haiku") == [("syllable-count", B)]
    assert analyse(FILES[name], name, "haiku").findings()[0].message.startswith(MESSAGE)


@pytest.mark.parametrize("name", FILES)
def test_the_mended_poem_passes(name):
    analysis = analyse(FILES[name].replace("to sing", "to whisper"), name, "haiku")
    assert analysis.findings() == []
    assert analysis.poems_checked() > 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings_change_nothing(encoding, newline):
    text = f"---\nform: haiku\n---\nThe café’s window…\n{B}\n“{C}”\n"
    saved = text.replace("\n", newline).encode(encoding)
    assert analyse(decode(saved), "a.md").findings() == analyse(text, "a.md").findings() != []


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        (A, A),
        (f"{A}\n{C}", C),
        (f"{WRONG}\nand the snow keeps falling down", "and the snow keeps falling down"),
        (f"{OTHER}\n{WRONG}", A),
        (f"{OTHER}\n\n{A}\n{C}\n\n{OTHER}", C),
        (f"- {A}\n- {C}", C),
        (OTHER.replace("\n", "\n\n") + f"\n\n{C}", C),
        (f"{A} / {B} / {C} / and the snow", "and the snow"),
    ],
)
def test_a_wrong_number_of_lines_is_the_only_finding(text, marked):
    assert found(text, form="haiku") == [("line-count", marked)]


def test_a_doubtful_title_is_named_in_the_finding():
    (finding,) = analyse(f"cold morning\n{WRONG}", form="haiku").findings()
    assert finding.message == f'{MESSAGE} ("cold morning" was read as the title)'


def test_a_last_line_that_opens_with_a_dash_is_verse():
    assert found(f"{A}\n{B}\n— The cat does not move", form="haiku") == [("syllable-count", B)]


def test_prose_alone_holds_no_poem():
    analysis = analyse(f"{PROSE}\n\n{WRAPPED}\n", form="haiku")
    assert (analysis.findings(), analysis.poems_checked()) == ([], 0)


def test_a_line_in_another_language_is_not_counted():
    assert found(f"{A}\n蛙飛び込む\n{C}", form="haiku") == [("not-english", "蛙飛び込む")]
