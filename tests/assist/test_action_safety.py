"""After any action the structure, links and other words are as before, and the finding is gone.

Documents are generated in each format, and judged by parsers that Syllabify does not use for them.
"""

import json
import re
import shutil
import subprocess
from collections import Counter
from html import escape
from html.parser import HTMLParser
from random import Random

import pytest
from markdown_it import MarkdownIt

from syllabify_lsp.assist.actions import plan_actions
from tests.poems import GOOD, OTHER, TRIOLET, analyse, edited

_FILLERS = ["very", "the", "just", "old", "it is", "over", "window", "&", "I am"]
_REFRAINS = [
    "The rain has come",
    'The "rain" has come',
    "The rain & <has> come",
    "The *rain has come",
]


def faulty_poem(random):
    """Its form, and its lines as lists of words."""
    if random.random() < 0.15:
        lines = [line.split() for line in TRIOLET.split("\n")]
        lines[0][:4] = random.choice(_REFRAINS).split()
        lines[6] = ["We", "cannot", "go", "and", "play"]
        return "triolet", lines
    lines = [line.split() for line in random.choice([GOOD, OTHER]).split("\n")]
    row, slip = random.randrange(3), random.random()
    if slip < 0.25:
        lines[row % 2].append(lines[row % 2 + 1].pop(0))
    elif slip < 0.5:
        lines[row % 2 + 1].insert(0, lines[row % 2].pop())
    else:
        at = random.randrange(len(lines[row]))
        lines[row][at : at + random.randrange(2)] = random.choice([[], [random.choice(_FILLERS)]])
    return "haiku", lines


def marked_up(random, lines, marks, quote):
    """The lines as rows, with marks around some runs of words, which may cross a line's end."""
    places = [(row, at) for row, line in enumerate(lines) for at in range(len(line))]
    words = [[quote(word) for word in line] for line in lines]
    start = random.randrange(6)
    while start < len(places) and random.random() < 0.8:
        end = min(start + random.choice([0, 0, 0, 1, 2, 4]), len(places) - 1)
        opening, closing = random.choice(marks).split("…")
        (row, at), (last_row, last) = places[start], places[end]
        if words[row][at].isalpha() and words[last_row][last].isalpha():
            words[row][at] = opening + words[row][at]
            words[last_row][last] += closing
        start = end + random.randrange(2, 8)
    return [" ".join(line) for line in words]


def within(frame, rows):
    """A frame is the text before the first row, between two, and after the last."""
    before, between, after = frame
    return before + between.join(rows) + after


_LINKS = ["[[…]]", "[…]", "[…][]", "[…](https://example.org/a)", "[…][ref]", "[[page|…]]"]
_MARKDOWN_MARKS = [*_LINKS, "*…*", "**…**", "`…`", "…[^1]", "…&hellip;", "…\\*", "~~…~~"]
_TAGS = ['<span\nclass="a">…</span>', '<a href="/a">…</a>', "<em>…</em>", '…<img alt="a\nb" />']
_COMMONMARK_FRAMES = [
    ("", "\n", ""),
    ("", "  \n", ""),
    ("", "\\\n", ""),
    ("", "<br />\n", ""),
    ("", "\n\n", ""),
    ("## Title\n", "\n", ""),
    ("> ", "\n> ", ""),
    ("> > ", "  \n> > ", ""),
    ("- ", "\n- ", ""),
    ("- Milk\n- ", "\n  ", "\n- Eggs"),
    ("1. Milk\n\n2. ", "\\\n   ", "\n\n3. Eggs"),
    ("| Poem |\n|---|\n| ", "<br />", " |\n| Milk |"),
]
_FENCES = [
    ("```FORM\n", "\n", "\n```"),
    ("```\n", "\n", "\n```"),
    ("- Milk\n- ```FORM\n  ", "\n  ", "\n  ```\n- Eggs"),
    ("1. Milk\n\n   ```FORM\n   ", "\n   ", "\n   ```\n2. Eggs"),
    ("> Said:\n>\n> ```\n> ", "\n> ", "\n> ```\n>\n> Milk"),
]
_HTML_FRAMES = [
    ("<p>", "<br>\n", "</p>"),
    ("<p>", "<br>", "</p>"),
    ("<dl>\n<dd>", "\n<dd>", "\n</dl>"),
    ('<div\n  class="poem">\n  ', "<br>\n  ", "\n</div>"),
    ("<pre>\n", "\n", "\n</pre>"),
    ('<a href="/a"><p>\n', "<br>\n", "\n</p></a>"),
    ("<p>", " <!-- a\nnote --><br>\n", "</p>"),
]
_ORG_MARKS = ["*…*", "/…/", "=…=", "[[https://example.org][…]]", "…[fn:1]", "… [[window]]"]
_ORG_MARKS += ["… [cite:@window]", "…<<window>>"]
_ORG_FRAMES = [
    ("", "\n", ""),
    ("", " \\\\\n", ""),
    ("* Title\n:PROPERTIES:\n:CUSTOM_ID: a\n:END:\n", "\n", ""),
    ("* Title\n:PROPERTIES:\n:form: FORM\n:END:\n", "\n", "\n* Other"),
    ("#+NAME: poem\n#+begin_verse\n", "\n", "\n#+end_verse"),
    ("#+begin_quote\n", "\n", "\n#+end_quote"),
    ("- Milk\n- ", "\n  ", "\n- Eggs"),
    ("- Milk\n  #+begin_verse\n  ", "\n  ", "\n  #+end_verse\n- Eggs"),
    ("", "\n", " <<<lo>>>"),
    ("- ", "\n- ", ""),
    (": ", "\n: ", ""),
]
_PLAIN_FRAMES = [("", "\n", ""), ("> ", "\n> ", ""), ("", " / ", ""), ("```FORM\n", "\n", "\n```")]


def markdown_quoted(word):
    return re.sub(r"[*<>]", r"\\\g<0>", word)


def markdown_poem(random, lines, marks=("… <!-- a\nnote -->",), frames=(("", "\n", "\n---"),)):
    if random.random() < 0.25:
        return within(random.choice(_FENCES), map(" ".join, lines))
    rows = marked_up(random, lines, [*_MARKDOWN_MARKS, *_TAGS, *marks], markdown_quoted)
    return within(random.choice([*_COMMONMARK_FRAMES, *frames]), rows)


def notebook_poem(random, lines):
    marks = ["==…==", "… %%a window%%", "…^[the window]", "[…]{.smallcaps}", "…{{ page.mark }}"]
    frames = [
        ("", "\n", " ^a1"),
        ("", " ^b2\n", "\n^c3"),
        ("| ", "\n| ", ""),
        ("::: {.verse}\n| ", "\n| ", "\n:::"),
        ("::: verse\n", "\n", "\n:::"),
        ("## Title {form=FORM}\n", "\n", "\n\n## Other"),
        ('{% include a.html\n  b="the window" %}\n', "\n", "\n{{< c\n  d >}}"),
        ("%%\nthe old\n\nwindow\n%%\n", "\n", ""),
    ]
    return within(random.choice(frames), marked_up(random, lines, marks, markdown_quoted))


def tei_poem(random, lines):
    marks = ["<hi>…</hi>", "…<note>the window</note>", "…\n   ", '<seg n="a > b">…</seg>']
    frames = [("<lg>\n<l>", "</l>\n<l>", "</l>\n</lg>"), ("<lg><l>", "</l><l>", "</l></lg>")]
    return within(random.choice(frames), marked_up(random, lines, marks, escape))


def mdx_poem(random, lines):
    frames = [('<Poem\n  by={{ name: "a" }}\n>\n  ', "\n  ", "\n</Poem>")]
    return markdown_poem(random, lines, ["… {/* a\nnote */}"], frames)


def html_poem(random, lines):
    rows = marked_up(random, lines, [*_TAGS, "…&hellip;", "<code>…</code>"], escape)
    frame = random.choice(_HTML_FRAMES)
    if "<br>" in frame[1] and random.random() < 0.5:  # as a formatter wraps it
        rows = [row.replace(" ", "\n  ", 1) for row in rows]
    return within(frame, rows)


def org_poem(random, lines):
    return within(random.choice(_ORG_FRAMES), marked_up(random, lines, _ORG_MARKS, str))


def plain_poem(random, lines):
    return within(random.choice(_PLAIN_FRAMES), marked_up(random, lines, ["[[…]]", "(…)"], str))


def json_poem(random, lines):
    rows = marked_up(random, lines, ['"…"', "…\\", "…é", "[[…]]"], str)
    poem = random.choice([{"lines": rows}, {"text": "\n".join(rows)}])
    return json.dumps([{"id": 1, **poem}], indent=random.choice([None, 1]))


_WRITERS = {
    "txt": plain_poem,
    "md": markdown_poem,
    "mdx": mdx_poem,
    "qmd": notebook_poem,
    "xml": tei_poem,
    "org": org_poem,
    "html": html_poem,
    "json": json_poem,
}


def documents(ending, count):
    random = Random(ending)
    for _ in range(count):
        form, lines = faulty_poem(random)
        text = _WRITERS[ending](random, lines).replace("FORM", form)
        if ending != "json" and random.random() < 0.6:
            other = f"<p>{OTHER}</p>" if ending == "html" else OTHER
            text = f"{other}\n\n\n{text}\n\n\n{other}"
        yield text, form


class Page(HTMLParser):
    """Tags, and the words between them. Syllabify's comments count only inside a link or code."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.inside = [], [""], Counter()
        self.feed(html)
        self.close()
        self.texts = [text if "\0" in text else " ".join(text.split()) for text in self.texts]

    def handle_starttag(self, tag, attrs):
        self.inside[tag] += 1
        self.add((tag, attrs))

    def handle_endtag(self, tag):
        self.inside[tag] -= 1
        self.add(f"/{tag}")

    def handle_comment(self, data):
        if not data.startswith(" syllabify") or self.inside["a"] or self.inside["code"]:
            self.add(data)

    def handle_data(self, data):
        if self.inside["code"] and not self.inside["pre"]:
            self.add(data)
        else:
            self.texts[-1] += data.replace("\n", "\0") if self.inside["pre"] else data

    def add(self, tag):
        self.tags.append(tag)
        self.texts.append("")


class AnyReference(dict):
    def get(self, label, default=None):
        return {"href": label, "title": ""}


def read_markdown(text):
    text = re.sub(r"\[\[([^]|]+)\|?([^]]*)]]", r"[\2](<\1>)", re.sub(r"\n(?=[^[\]]*]])", " ", text))
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    page = Page(parser.render(text, {"references": AnyReference(a=1)}))
    return page.tags, page.texts


def read_notebook(text):
    """Each extension as the tag that its tool makes of it."""
    added = r"(?ms)%%.*?%%|\{%.*?%}|\{\{.*?}}|\^\[.*?]|\^\w+$|^:::[^\n]*|\{[.f].*?}|==|^\| "
    assert not re.search(r"(?m)^\| .*\n<!--.*\n\| ", text)
    return read_markdown(re.sub(added, lambda it: f'<x a="{it[0].encode().hex()}">.', text))


def read_mdx(text):
    assert "<!--" not in text
    text = re.sub(r"<Poem.*?\n>|</Poem>", lambda tag: f"<!--{tag[0]}-->", text, flags=re.DOTALL)
    return read_markdown(re.sub(r"\{/\*(.*?)\*/}", r"<!--\1-->", text, flags=re.DOTALL))


def read_html(text):
    page = Page(text)
    return page.tags, page.texts


def read_json(text):
    (poem,) = json.loads(text)
    lines = poem.get("lines") or poem["text"].split("\n")
    return (list(poem), len(lines), re.findall(r"\[\[.*?]]", " ".join(lines))), lines


def read_plain(text):
    text = re.sub(
        r"(?m)^[> ]*# syllabify: \S+\n|\n[> ]*# syllabify: \S+| # syllabify: \S+", "", text
    )
    return re.findall(r"(?m)^>|^```|\[\[[^]]*]]| / |\n", text), [text]


_ORG_EXPORT = """
(progn
  (require 'ox-html)
  (let ((org-export-with-broken-links 'mark))
    (with-temp-buffer
      (insert-file-contents "texts.json")
      (let* ((export (lambda (text) (org-export-string-as text 'html t '(:with-toc nil))))
             (pages (vconcat (mapcar export (json-parse-buffer)))))
        (with-temp-file "pages.json" (json-insert pages))))))
"""


def read_org(texts, folder):
    """Through Org's own exporter, in one run of Emacs."""
    if not shutil.which("emacs"):
        pytest.skip("needs Emacs")
    (folder / "texts.json").write_text(json.dumps([f"{it}\n\n\n[fn:1] A note." for it in texts]))
    command = ["emacs", "-Q", "--batch", "--eval", _ORG_EXPORT]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    pages = json.loads((folder / "pages.json").read_text(encoding="utf-8"))
    return [read_html(re.sub(r"org[0-9a-f]{7}", "id", page)) for page in pages]


_READERS = {
    "txt": read_plain,
    "md": read_markdown,
    "mdx": read_mdx,
    "qmd": read_notebook,
    "xml": read_html,
    "html": read_html,
    "json": read_json,
}


def every_action(ending, count):
    """Each action at each finding: the text, the action, and how the result is analysed."""
    for text, form in documents(ending, count):
        # Under a declared form the poems around a triolet would be faulty too.
        if form == "triolet":
            text = re.sub(rf"(<p>)?{OTHER}(</p>)?", "", text).strip("\n")
        analysis = analyse(text, f"a.{ending}", form)
        for finding in analysis.findings()[:3]:
            place = finding.span[:2]
            for action in plan_actions(analysis, place, place, asked=True)():
                if action.edits:
                    result = edited(text, action.edits)
                    yield text, analysis, action, result, analyse(result, f"a.{ending}", form)


def words_of(texts):
    return Counter(re.findall(r"[a-z'’]+", " ".join(texts).lower()))


def verse_of(analysis):
    return [(line.text, poem.form) for poem in analysis.poems() if poem.form for line in poem.lines]


@pytest.mark.parametrize("ending", _WRITERS)
def test_no_action_harms_a_document(ending, tmp_path):
    cases = list(every_action(ending, 48))
    texts = list({text for case in cases for text in (case[0], case[3])})
    read = read_org(texts, tmp_path) if ending == "org" else map(_READERS[ending], texts)
    pages, met = dict(zip(texts, read, strict=True)), Counter()
    for text, before, action, result, after in cases:
        verb, story = action.title.split()[0], f"{action.title}\n{text}\n-----\n{result}"
        met[verb] += 1
        (old_markup, old_texts), (markup, new_texts) = pages[text], pages[result]
        assert markup == old_markup, story
        if verb in ("Ignore", "Declare"):
            assert new_texts == old_texts, story
        elif verb == "Repeat":
            lines = [line for line, _ in verse_of(after)]
            assert lines.count(lines[0]) > [it for it, _ in verse_of(before)].count(lines[0]), story
        else:
            old, new = words_of(old_texts), words_of(new_texts)
            named = words_of([action.title.removeprefix(verb), "a an"]) if verb != "Move" else ()
            assert {*(old - new), *(new - old)} <= set(named), story
        if verb == "Declare":
            form = action.title.split()[-1]
            changed = Counter(verse_of(before)) - Counter(verse_of(after))
            assert changed.total() <= max(len(poem.lines) for poem in before.poems()), story
            assert form != "free" or changed, story
        else:
            rules = [Counter(it.rule for it in each.findings()) for each in (before, after)]
            assert rules[1][action.finding.rule] < rules[0][action.finding.rule], story
            assert verb == "Repeat" or rules[1] <= rules[0], story
    kinds = ["Move", "Change", "Repeat"] + ([] if ending == "json" else ["Ignore", "Declare"])
    assert all(met[verb] >= 3 for verb in kinds) and met.total() > 100, met
