"""In data files, LaTeX and song sheets, edits are followed, and actions keep the markup."""

import csv
import io
import re
from collections import Counter
from random import Random

import pytest
import yaml

from syllabify_lsp.assist.actions import plan_actions
from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.core import SyllabifyError
from tests.assist.test_action_safety import faulty_poem, marked_up, within, words_of
from tests.engine.test_edits import follow_edits, follow_row_edits, results
from tests.markup.test_data import FILES, latex, table
from tests.poems import GOOD, OTHER, analyse, edited
from tests.random_text import apply_edit, random_edit

PIECES = {
    "haiku.cho": [
        "{title: A}", "{soc}", "{eoc}", "{sot}", "{eot}", "{c: Verse 2}", "[G]", "[C] [D]", "G  C",
        "A", "# syllabify: form=tanka", "# syllabify: ignore", "{ns}",
    ],
    "haiku.lrc": ["[ti:A]", "[00:01.00]", "[00:02.00]old pond", "[#: syllabify: form=tanka]"],
    "haiku.txt": ["G", "A", "Am", "C  D", "[G]", "e|--0--|", "A B C"],
    "haiku.md": ["G", "A", "Am", "C  D", "[G]", "e|--0--|", "A B C"],
    "haiku.tex": [
        "\\begin{verse}", "\\begin{verse}", "\\end{verse}", "\\end{verse}", "\\\\", "\\\\!",
        "% syllabify: form=tanka", "% syllabify: ignore", "\\poemtitle{A}", "\\emph{", "}", "\\vin",
        "\\begin{verbatim}", "\\end{verbatim}", "\\iffalse", "\\fi", "\\footnote{a}", "% note",
    ],
}  # fmt: skip


@pytest.mark.parametrize("path", PIECES)
@pytest.mark.parametrize("seed", range(2))
def test_random_edits_to_rows(path, seed):
    follow_row_edits(path, Random(seed), PIECES[path], size=30)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("haiku.tex", FILES["commands.tex"] * 3),
        ("haiku.tex", latex("\\begin{verse}\n" + "an old pond \\\\\n" * 150 + "\\end{verse}")),
        ("haiku.cho", f"{{soc}}\n[G]{GOOD}\n{{eoc}}\n\n" * 5),
    ],
    ids=["commands", "long", "sheet"],
)
def test_random_edits(path, text):
    follow_edits(path, Random(path), text, edits=20)


@pytest.mark.parametrize(
    "name", ["dumped.yml", "keyed.yml", "cells.csv", "columns.csv", "cells.tsv"]
)
def test_random_edits_to_data(name):
    """An edit that makes the file invalid says so, and is then undone."""
    random, valid = Random(name), 0
    rows = FILES[name].replace("\r", "").split("\n")
    analysis = analyse("\n".join(rows), name, "haiku")
    for _ in range(60):
        start, end, text = random_edit(random, rows)
        new = apply_edit(rows, start, end, text)
        try:
            analysis.replace(start[0], end[0] + 1, new)
        except SyllabifyError as error:
            assert re.search(r"line \d", str(error))
            analysis = analyse("\n".join(rows), name, "haiku")
            continue
        rows[start[0] : end[0] + 1] = new
        valid += 1
        fresh = analyse("\n".join(rows), name, "haiku")
        assert results(analysis, Hinter(analysis)) == results(fresh, Hinter(fresh))
    assert valid > 10


def yaml_poem(random, lines, others):
    rows = marked_up(random, lines, ['"…"', "'…'", "…,", "…é", "…:"], str)
    poem = random.choice([{"lines": rows}, {"text": "\n".join(rows)}])
    entries = [*[{"text": OTHER}] * others, {"id": 1, **poem}, *[{"text": OTHER}] * others]
    return yaml.dump(entries, default_style=random.choice([None, None, "|", '"', "'"]))


def csv_poem(random, lines, others):
    rows = marked_up(random, lines, ['"…"', "…,", "…;"], str)
    header, record, other = ["poem"], ["\n".join(rows)], [OTHER]
    if random.random() < 0.5:
        header, record, other = [f"line{n + 1}" for n in range(len(rows))], rows, OTHER.split("\n")
    records = [["1", *it] for it in [*[other] * others, record, *[other] * others]]
    return table(["id", *header], *records, lineterminator="\n", delimiter=random.choice(",;"))


def latex_poem(random, lines, others):
    marks = ["\\emph{…}", "{\\bfseries …}", "…\\footnote{a note}", "…---"]
    rows = marked_up(random, lines, marks, lambda word: word.replace("&", "\\&"))
    between = random.choice([" \\\\\n", "\\\\*\n  \\vin ", " \\\\ % a note\n", " \\\\ "])
    frame = ("\\begin{verse}\n", between, "\n\\end{verse}\n")
    other = within(frame, OTHER.split("\n")) * others
    return latex(other + within(frame, rows) + other)


def chordpro_poem(random, lines, others):
    rows = marked_up(random, lines, ["[G]…", "…[D/F#]"], str)
    return within(("{title: Frost}\n{sov}\n", "\n", "\n{eov}\n"), rows) + f"\n{OTHER}\n" * others


def lrc_poem(random, lines, others):
    rows = marked_up(random, lines, ["<00:02.50>…"], str)
    return within(("[ti:Frost]\n[00:01.00]", "\n[00:04.00]", "\n"), rows) + f"\n{OTHER}\n" * others


def read_yaml(text):
    entries = yaml.safe_load(text)
    poems = [entry.get("lines") or entry["text"].split("\n") for entry in entries]
    markup = [(list(entry), len(poem)) for entry, poem in zip(entries, poems, strict=True)]
    return markup, [line for poem in poems for line in poem]


def read_csv(text):
    records = list(csv.reader(io.StringIO(text), delimiter=text[2], strict=True))
    markup = [[cell.count("\n") for cell in record] for record in records]
    return markup, [cell for record in records for cell in record]


def read_by_pattern(comment, markup):
    def read(text):
        text = re.sub(comment, "", text)
        return re.findall(markup, text), re.sub(markup, " ", text).split()

    return read


read_sheet = read_by_pattern(r"(?m)^# syllabify.*\n?", r"\[.*?]|\{.*?}|<[\d:.]+>|\n")
FORMATS = {
    "yml": (yaml_poem, read_yaml),
    "csv": (csv_poem, read_csv),
    "tex": (latex_poem, read_by_pattern("% syllabify.*", r"%.*|\\[a-z]+|\\\\|[{}]|(?<!\\)&")),
    "cho": (chordpro_poem, read_sheet),
    "lrc": (lrc_poem, read_sheet),
}


@pytest.mark.parametrize("ending", FORMATS)
def test_no_action_harms_a_document(ending):
    write, read = FORMATS[ending]
    random, met = Random(ending), Counter()
    for _ in range(14):
        form, lines = faulty_poem(random)
        text = write(random, lines, random.choice([0, 1, 1, 25]) if form == "haiku" else 0)
        before = analyse(text, f"a.{ending}", form)
        for finding in before.findings()[:2]:
            place = finding.span[:2]
            for action in plan_actions(before, place, place, asked=True)():
                if action.edits:
                    met[action.title.split()[0]] += 1
                    check_action(action, text, before, read, form)
    kinds = ["Move", "Change"] + ([] if ending == "csv" else ["Ignore", "Declare"])
    assert all(met[verb] >= 2 for verb in kinds), met


def check_action(action, text, before, read, form):
    result, verb = edited(text, action.edits), action.title.split()[0]
    story = f"{action.title}\n{text}\n-----\n{result}"
    (old_markup, old_texts), (markup, texts) = read(text), read(result)
    assert markup == old_markup, story
    if verb in ("Ignore", "Declare"):
        assert texts == old_texts, story
    elif verb != "Repeat":
        old, new = words_of(old_texts), words_of(texts)
        assert {*(old - new), *(new - old)} <= set(words_of([action.title, "a an"])), story
    if verb != "Declare":
        analyses = before, analyse(result, before.path, form)
        old_rules, rules = (Counter(it.rule for it in each.findings()) for each in analyses)
        assert rules[action.finding.rule] < old_rules[action.finding.rule], story
