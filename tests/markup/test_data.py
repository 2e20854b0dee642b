"""In YAML, JSON, tables and LaTeX, as people keep them, the poems found are the poems there."""

import csv
import io
import json
import time
from pathlib import Path

import pytest
import yaml

from syllabify_lsp.core import LimitError, SyllabifyError
from syllabify_lsp.markup.files import decode
from tests.poems import OTHER, SONNET, TRIOLET, WRONG, analyse, found

A, B, C = WRONG.split("\n")
X, Y, Z = OTHER.split("\n")
NOTE = "Written on the train.\nRevised at home.\nStill not right."
ENTRIES = [
    {"title": "Rain", "author": "Ann Lee", "tags": ["wet days", "tin roofs"], "text": OTHER},
    {"title": "Frost", "notes": NOTE, "comments": [{"text": "so cold"}], "text": WRONG},
]


def indented(text, prefix):
    return "".join(f"{prefix}{row}\n" for row in text.split("\n"))


def table(*records, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(records)
    return file.getvalue()


def latex(body):
    return (
        f"\\documentclass{{book}}\n\\begin{{document}}\nSome prose.\n\n{body}\n\\end{{document}}\n"
    )


VERSE = f"\\begin{{verse}}\n{X} \\\\\n{Y} \\\\\n{Z}\n\\end{{verse}}\n"
COLUMNS = [["1", X, Y, Z, "Ann Lee"], ["2", A, B, C, "Lee, Ann"]]
CELLS = [["Rain", OTHER, "2026-01-03"], ["Frost, early", WRONG, "2026-01-04"]]
# Each holds OTHER and then WRONG.
FILES = {
    "dumped.yml": yaml.dump(ENTRIES),
    "dumped-quoted.yml": yaml.dump(ENTRIES, default_style='"'),
    "dumped-flow.yml": yaml.dump(ENTRIES, default_flow_style=True),
    "dumped-literal.yml": yaml.dump(ENTRIES, default_style="|"),
    "json.yml": json.dumps(ENTRIES, indent=2),
    "documents.yml": yaml.dump_all(ENTRIES, explicit_start=True),
    "bare-documents.yml": f"--- |\n{indented(OTHER, ' ')}--- |\n{indented(WRONG, ' ')}",
    "folded.yml": f"- haiku: >\n{indented(OTHER, '    ')}- haiku: >-\n{indented(WRONG, '    ')}",
    "plain.yml": f"a:\n{indented(OTHER, '  ')}b:\n{indented(WRONG, '  ')}",
    "by-title.yml": f"Rain: |2 # wet\n{indented(OTHER, '  ')}\n\n\n"
    f"Frost: |+\n{indented(WRONG, '  ')}",
    "lists-by-title.yml": yaml.dump({"autumn": [X, Y, Z], "winter": [A, B, C]}),
    "flow-lists.yml": f"haikus:\n  - [{X}, '{Y}', \"{Z}\"]\n  - [{A},\n     {B}, {C}]\n",
    "slashes.yml": f"haiku:\n- {X} / {Y} / {Z}\n- {A} / {B}\n  / {C}\n",
    "keyed.yml": "".join(
        f"- line1: {a} # five\n  syllables1: 5\n  line2: {b}\n  line3: {c}\n  lines: 3\n"
        for a, b, c in ([X, Y, Z], [A, B, C])
    ),
    "line-mappings.yml": yaml.dump(
        [{"lines": [{"n": 1, "text": it} for it in poem]} for poem in ([X, Y, Z], [A, B, C])]
    ),
    "anchors.yml": f"- &base\n  by: &a Ann Lee\n  text: &one !!str |\n{indented(OTHER, '    ')}"
    f"- <<: *base\n  by: *a\n  text: &two\n    |\n{indented(WRONG, '    ')}- text: *one\n",
    "html.yml": f'- body: "<p>{X}<br>{Y}<br>{Z}</p>"\n- body: |\n{indented(WRONG, "    ")}',
    "no-values.yml": yaml.dump([{"text": OTHER}, {"text": None}, {"haiku": True, "text": WRONG}]),
    "captions.yml": yaml.dump(
        [
            {"poem": "Rain again", "lines": [X, Y, Z], "by": {"first": "Ann"}, "inspiration": NOTE},
            {"poem": "Frost", "lines": [A, B, C], "image": {"text": "a frosted pane"}},
        ]
    ),
    "odd-titles.yml": yaml.dump({"Symbiosis": OTHER, "Unfurling": WRONG}),
    "columns-reversed.csv": table(
        ["Third line", "Second line", "First line"], [Z, Y, X], [C, B, A]
    ),
    "names.csv": table(["first", "last", "haiku"], ["Ann", "Lee", OTHER], ["Bo", "Ek", WRONG]),
    "entries.json": json.dumps(ENTRIES),
    "go.json": json.dumps([f"<p>{X}<br>{Y}<br>{Z}</p>", f"<em>{A}</em><br>{B}<br>{C}"])
    .replace("<", "\\u003c")
    .replace(">", "\\u003e"),
    "php.json": json.dumps(
        {"a": f"{X} / {Y} / {Z}", "b": f"{A}<br />\r\n{B}<br />\r\n{C}"}
    ).replace("/", "\\/"),
    "paragraphs.json": json.dumps([OTHER, f"<h2>Frost</h2><p>{A}</p><p>{B}</p><p>{C}</p>"]),
    "blank-item.json": json.dumps({"lines": [X, Y, Z, "", A, B, C], "linecount": "6"}, indent=1),
    "ended-lines.json": json.dumps([{"lines": [f"{it}\n" for it in (X, Y, Z)]}, [A, B, C]]),
    "other-keys.json": json.dumps(
        [dict(zip("abc", it, strict=True)) for it in ([X, Y, Z], [A, B, C])]
    ),
    "cells.csv": table(["Title", "Poem", "Date"], *CELLS),
    "cells-headless.csv": table(*CELLS),
    "cells-form.csv": table(["What is it called?", "Please write it here", "When"], *CELLS),
    "cells-semicolons.csv": table(["Titel", "Gedicht", "Datum"], *CELLS, delimiter=";"),
    "cells.tsv": table(["title", "haiku", "date"], *CELLS, delimiter="\t"),
    "one-column.csv": table(["haiku"], [OTHER], [WRONG]),
    "one-column-headless.csv": table([OTHER], [WRONG]),
    "slashes.csv": f"id,text\n1,{X} / {Y} / {Z}\n2,{A} / {B} / {C}\n",
    "backslashes.csv": f"id,en\n1,{X}\\n{Y}\\n{Z}\n2,{A}\\n{B}\\n{C}\n",
    "columns.csv": table(["id", "Line 1", "Line 2", "Line 3", "author"], *COLUMNS),
    "columns-quoted.csv": table(["", "l1", "l2", "l3", "by"], *COLUMNS, quoting=csv.QUOTE_ALL),
    "columns-pandas.csv": table(["", "0", "1", "2", "source"], *COLUMNS),
    "columns-unknown.csv": table(["n", "top", "centre", "bottom", "poet"], *COLUMNS),
    "columns-headless.csv": table([X, Y, Z], [A, B, C]),
    "columns-spaced.csv": f'first, second, third\n{X}, {Y}, {Z}\n{A}, "{B}", {C}\n',
    "excel.csv": "sep=;\nHaiku;;;;\nWinter 2026;;;;\n;;;;\n"
    + table(["No.", "Line 1", "Line 2", "Line 3", "Poet"], *COLUMNS, delimiter=";")
    + ";;;;\nTotal;2;;;\n",
    "a-line-a-record.csv": table(
        ["poem_id", "line", "text"],
        *[[n, m, it] for n, poem in enumerate(([X, Y, Z], [A, B, C])) for m, it in enumerate(poem)],
    ),
    "lines.csv": f"{OTHER}\n\n{WRONG}\n",
    "two.tex": latex(
        f"{VERSE}\nMore prose,\nin short\nrows.\n" + VERSE.replace(X, A).replace(Y, B).replace(Z, C)
    ),
    "stanzas.tex": latex(VERSE.replace(Z, f"{Z} \\\\!\n{A}\\\\*\n\\vin {B}\\newline {C}")),
    "spaced.tex": latex(VERSE.replace(Z, f"{Z} \\\\[1em]\n{A} \\\\ {B} \\\\ {C} \\\\")),
    "commands.tex": latex(
        f"\\poemtitle{{Rain}}\n{VERSE}% \\begin{{verse}} not\\\\ this \\end{{verse}}\n"
        "\\begin{verbatim}\n\\begin{verse}\nnor\\\\ this\n\\end{verse}\n\\end{verbatim}\n"
        f"\\begin{{verse}}[\\versewidth]\n\\begin{{altverse}}\n\\flagverse{{2.}}\\textbf{{{A}}}\\\\\n"
        f"% an older line \\\\\n\\label{{kettle}}\n\\hspace*{{2em}}\\textcolor{{red}}{{{B}}}%\n"
        f"\\footnote{{It was \\emph{{new}}.}}\\\\\n{{\\itshape {C}}}\n\\end{{altverse}}\n"
        "\\attrib{Ann Lee}\n\\end{verse}"
    ),
    "minipage.tex": latex(
        f"{VERSE}\\begin{{verse}}\\begin{{minipage}}{{5cm}}\\fontsize{{9}}{{11}}\\selectfont\n"
        f"{A}\\\\[2pt]\n{B}\\\\\n{C}\n\\end{{minipage}}\\end{{verse}}"
    ),
    "obeylines.tex": latex(f"\\begin{{verse}}\\obeylines\n{OTHER}\n\n{WRONG}\n\\end{{verse}}"),
    "input.tex": f"{X}\\\\\n{Y}\\\\\n{Z}\n\n% Frost\n{A}\\\\\n{B}\\\\\n{C}\n",
}


def poems(text, path, form="haiku"):
    return [
        "\n".join(line.text for line in poem.lines) for poem in analyse(text, path, form).poems()
    ]


@pytest.mark.parametrize("name", FILES)
def test_the_poems_found_are_the_poems_there(name):
    assert poems(FILES[name], name) == [OTHER, WRONG]
    ((rule, marked),) = found(FILES[name], name, "haiku")
    assert rule == "syllable-count" and B.startswith(marked.rstrip("\\ "))


@pytest.mark.parametrize(
    "name", ["data.yaml", "escaped.json", "sheet.cho", "table.csv", "timed.lrc", "verse.tex"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings_change_nothing(name, encoding, newline):
    text = (Path(__file__).parents[1] / "engine" / "layouts" / name).read_text()
    saved = text.replace("Frost on", "Frost—on").replace("\n", newline).encode(encoding)
    assert found(decode(saved), name, "haiku") == [("syllable-count", B)]


@pytest.mark.parametrize("style", [None, '"', "'", ">", "|"])
@pytest.mark.parametrize("poem", [{"text": SONNET}, {"lines": SONNET.split("\n")}])
def test_rows_that_a_program_wrapped_are_joined(poem, style):
    text = yaml.dump({"a": {"b": {"c": {"d": [poem]}}}}, default_style=style, indent=9)
    assert poems(text, "a.yml", "sonnet") == [SONNET]


@pytest.mark.parametrize("as_lists", [False, True])
def test_a_list_of_stanzas_is_one_poem(as_lists):
    rows = SONNET.split("\n")
    stanzas = [it if as_lists else "\n".join(it) for it in (rows[:4], rows[4:8], rows[8:])]
    for text in yaml.dump({"stanzas": stanzas}), json.dumps({"stanzas": stanzas}):
        assert [poem.sizes for poem in analyse(text, "a.yml", "sonnet").poems()] == [(4, 4, 6)]


@pytest.mark.parametrize(
    ("path", "text", "spoken"),
    [
        ("a.yml", "text: 'it''s 😀 the old pond'", "it's 😀 the old pond"),
        ("a.yml", 'é: {text: "\\U0001F600\\x21\\u00e9\\t\\"old\\" pond"}', '😀!é\t"old" pond'),
        ("a.json", '{"text": "\\u003ci\\u003eit\\u0026rsquo;s\\u003c\\/i\\u003e old"}', "it’s old"),
        ("a.csv", 'by,haiku\n"a\nb","""the"" old pond"', '"the" old pond'),
        ("a.tsv", 'id\thaiku\n1\t"The" old pond', '"The" old pond'),
        ("a.tex", "caf\\'e~--- \\emph{the} ``old'' \\& \\ldots", "café — the “old” & …"),
        ("a.tex", "\\lettrine{T}{he} si\\-lent % note\n  old\n  pond \\\\", "The silent old pond"),
    ],
)
def test_escapes_are_undone_and_spans_point_into_the_source(path, text, spoken):
    document = analyse(text, path).document
    blocks = zip(document.blocks, document.starts, strict=True)
    (line,) = [line.moved(top) for block, top in blocks for line in block.lines]
    assert line.text == spoken
    row, start, end = line.span(spoken.index("old"), spoken.index("old") + 3)
    assert document.source[row][start:end] == "old"


def test_an_alias_repeats_a_refrain():
    first, second, *rest = TRIOLET.split("\n")
    items = [f"&a {first}", f"&b {second}", rest[0], "*a", rest[2], rest[3], "*a", "*b"]
    text = "lines:\n" + "".join(f"- {it}\n" for it in items)
    (poem,) = analyse(text, "a.yml", "triolet").poems()
    assert [poem.lines[at].text for at in (3, 6, 7)] == [first, first, second]


def test_aliases_of_aliases_cost_nothing():
    levels = [f"l{n + 1}: &l{n + 1} [{f'*l{n}, ' * 9}]" for n in range(30)]
    assert poems("\n".join([f"l0: &l0 [{X}, {Y}, {Z}]", *levels]), "a.yml") == [OTHER]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "a.yml",
            f"# syllabify: form=haiku\n- text: | # syllabify: ignore\n{indented(WRONG, '   ')}",
        ),
        ("a.yml", f"# syllabify: form=haiku\n- {A}\n- {B} # syllabify: ignore\n- {C}"),
        ("a.yml", f"# syllabify: form=haiku\n- {A}\n# syllabify: ignore\n- {B}\n- {C}"),
        (
            "a.yml",
            f"# syllabify: form=haiku\n- text: |\n{indented(OTHER, '   ')}# syllabify: ignore\n"
            f"- title: Frost\n  text: |\n{indented(WRONG, '   ')}",
        ),
        (
            "a.tex",
            latex(
                "% syllabify: form=haiku\n"
                + VERSE.replace(f"{Y} \\\\", f"{B} \\\\ % syllabify: ignore")
            ),
        ),
        ("a.tex", latex("% syllabify: form=haiku\n%% syllabify: ignore\n" + VERSE.replace(Y, B))),
        ("a.cho", f"# syllabify: form=haiku\n{A}\n# syllabify: ignore\n[G]{B}\n{C}"),
        (
            "a.lrc",
            f"[#: syllabify: form=haiku]\n[0:01]{A}\n# syllabify: ignore\n[0:02]{B}\n[0:03]{C}",
        ),
    ],
)
def test_directives_are_in_the_formats_own_comments(path, text):
    assert found(text, path) == []
    assert found(text.replace("syllabify: ignore", "note"), path) == [("syllable-count", B)]


def test_a_hash_inside_a_string_is_no_comment():
    assert found(f'title: "a # syllabify: oops"\ntext: "{X}\\n{Y}\\n{Z}"', "a.yml", "haiku") == []


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("a.yml", "- text: a\n- text: 'b\n- text: c\n", "not valid YAML at line 2"),
        ("a.yml", "- text: a\n- text: a pond: a frog\n", "not valid YAML at line 2"),
        ("a.yml", "a:\n  - b\n  - c\n d: e\n", "not valid YAML at line 4"),
        ("a.csv", 'id,text\n1,a\n2,"b\n3,c\n', "line 3 opens a quote"),
        ("a.csv", "line1,line2\na,b\na,b,c\n", "line 3 has 3 cells, but the header has 2"),
    ],
)
def test_an_error_names_its_line(path, text, message):
    with pytest.raises(SyllabifyError, match=message):
        analyse(text, path)


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("a.yml", "a:\n  " + "[" * 20_000, "line 2 is nested deeper than the limit of 100"),
        (
            "a.yml",
            f"a: &a {'pond ' * 2000}\nlines: [{'*a,' * 200}]",
            "line 2 .* aliases may repeat",
        ),
        ("a.tex", "\\begin{verse}\n" + "{" * 20_000, "line 2 is nested deeper"),
        ("a.csv", f"id,text\n1,{'a' * 2000}", "line 2 has a word longer"),
    ],
    ids=lambda it: it[:20],
)
def test_limits(path, text, message):
    with pytest.raises(LimitError, match=message):
        analyse(text, path)


@pytest.mark.parametrize(
    ("path", "head", "entry"),
    [
        ("a.yml", "", FILES["dumped.yml"]),
        ("a.csv", "title,poem,date\n", FILES["cells-headless.csv"]),
        ("a.tex", "", VERSE),
        ("a.cho", "", "{soc}\n[G]Row, [D]row\n{eoc}\n"),
    ],
    ids=lambda it: it[:10],
)
def test_time_is_linear(path, head, entry):
    def seconds(entries):
        start = time.process_time()
        analyse(head + entry * entries, path)
        return time.process_time() - start

    assert min(seconds(1000) for _ in range(2)) < 30 * max(seconds(100) for _ in range(2))


def test_findings_in_one_row_of_json_are_placed_in_linear_time():
    def seconds(entries):
        analysis = analyse(json.dumps([{"text": WRONG}] * entries), "haiku.json")
        spans = [finding.span for finding in analysis.findings()]
        start = time.process_time()
        ends = list(map(analysis.ending_of, spans))
        assert len(ends) == entries
        assert ends == spans
        return time.process_time() - start

    assert min(seconds(1000) for _ in range(2)) < 30 * max(seconds(100) for _ in range(2))
