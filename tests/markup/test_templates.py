"""Comments and code of MDX, Liquid and Hugo are never verse."""

import pytest

from syllabify_lsp.markup.formats import format_of, format_of_language
from tests.poems import GOOD, WRONG, analyse


def spoken(text, path):
    return analyse(text, path).spoken_lines()[1]


def rules(text, path):
    return [finding.rule for finding in analyse(text, path).findings()]


@pytest.mark.parametrize(
    ("path", "name", "comment"),
    [
        ("a.txt", "plain", "# note"),
        ("a.MD", "markdown", "<!-- note -->"),
        ("a.mdx", "mdx", "{/* note */}"),
        ("a.org", "org", "# note"),
        ("a.htm", "html", "<!-- note -->"),
    ],
)
def test_a_formats_own_comment_is_not_read_aloud(path, name, comment):
    format = analyse("", path).document.format
    assert (format, format.name) == (format_of(path), name)
    assert format_of_language(format.language_ids[0]) is format
    assert format.comment.around("note") == comment
    assert spoken(f"old\n{comment}\npond", path) == ["old", "pond"]


@pytest.mark.parametrize(
    "text",
    [
        "old {/* a *very* {odd} note */}\npond",
        "*old*{/* é */}\npond",
        "old\n{/*\na note\n\n# and\n```\nmore\n*/}\npond",
        "old {/* a note\n\nand more */}pond",
        "> old\n> {/* a\n> note */}\n> pond",
        "<Poem>\nold {/* note */}\npond\n</Poem>",
        "import A from './a'\nimport {\n  B\n} from 'b'\n\nold\npond",
        "---\na: b\n---\nexport const a = 1\n\nold\npond",
        "---\na: b\n---\n\nimport A from 'a'\n\nold\npond",
        "old\n\nexport function A() {\n  let a\n\n  return a\n\n}\n\nimport b from 'b'\n\npond",
    ],
)
def test_mdx_comments_and_modules(text):
    assert spoken(text, "a.mdx") == ["old", "pond"]


def test_verse_that_only_looks_like_a_module():
    assert spoken("ships\nexport the rain\n\nimportant", "a.mdx") == [
        "ships",
        "export the rain",
        "important",
    ]
    assert spoken("import the rain", "a.md") == ["import the rain"]


@pytest.mark.parametrize("comment", ["{/* % */}", "{/*%*/}", "{/*\n  %\n*/}", "<!-- % -->"])
def test_directives_in_mdx(comment):
    def directive(text):
        return comment.replace("%", f"syllabify: {text}")

    assert rules(f"{directive('form=tanka')}\n{GOOD}", "a.mdx") == ["line-count"]
    assert rules(WRONG, "haiku.mdx") == ["syllable-count"]
    assert rules(f"{directive('ignore')}\n{WRONG}", "haiku.mdx") == []


@pytest.mark.parametrize(("opening", "closing"), [("", ""), ("```haiku\n", "\n```")])
def test_an_mdx_directive_after_a_line(opening, closing):
    first, second, third = WRONG.split("\n")
    poem = f"{first}\n{second} {{/* syllabify: ignore */}}\n{third}"
    assert rules(opening + poem + closing, "haiku.mdx") == []


@pytest.mark.parametrize("path", ["a.md", "a.html"])
@pytest.mark.parametrize("body", ["one\ntwo", "\none\n\n\ntwo\n", "```\n<!-- <script>\n\n# x"])
@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("{% highlight ruby linenos %}", "{% endhighlight %}"),
        ("{%- comment -%}", "{%- endcomment -%}"),
        ("{%comment%}", "{%endcomment%}"),
        ('{{< highlight go "linenos=table" >}}', "{{< /highlight >}}"),
        ("{{<highlight go>}}", "{{< / highlight >}}"),
        ("{{% comment %}}", "{{% /comment %}}"),
        ("{{/*", "*/}}"),
    ],
)
def test_template_blocks(path, body, opening, closing):
    for gap in ("\n", "\n\n"):
        text = f"old{gap}{opening}\n{body}\n{closing}{gap}pond"
        assert spoken(text, path) == ["old", "pond"]


@pytest.mark.parametrize(
    "mention",
    [
        "`{% comment %}`",
        "```liquid\n{% comment %}\n```",
        "- ~~~liquid\n  {% comment %}\n  ~~~",
        "<!-- {% comment %} -->",
        "{% raw %}{% comment %}{% endraw %}",
        "{% comments %}",
        "{% highlight never closed %}",
    ],
)
def test_a_mere_mention_hides_no_poem(mention):
    assert "pond" in spoken(f"{mention}\n\npond\n\n{{% endcomment %}}", "a.md")


def test_code_ends_a_poem_and_a_comment_does_not():
    first, rest = GOOD.split("\n", 1)
    assert rules(f"{first}\n{{% comment %}}\na\n\nb\n{{% endcomment %}}\n{rest}", "haiku.md") == []
    code = "{% highlight c %}\na\n{% endhighlight %}"
    assert len(analyse(f"{GOOD}\n{code}\n{GOOD}", "a.md").poems()) == 2
