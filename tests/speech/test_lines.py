"""Lines of every kind that trips a counter. The tables' labels are a model's."""

from collections import defaultdict
from pathlib import Path

import pytest


def cases_by_kind():
    cases = defaultdict(dict)
    for table in sorted(Path(__file__).parent.glob("*-lines.tsv")):
        for row in table.read_text("utf-8").splitlines()[1:]:
            kind, text, accepted = row.split("\t")
            cases[kind][text] = set(map(int, accepted.split(",")))
    return cases


CASES = cases_by_kind()


@pytest.mark.parametrize("kind", CASES)
def test_usual_counts(phonemizer, kind):
    tallies = zip(CASES[kind].items(), phonemizer.tally(list(CASES[kind])), strict=True)
    assert {text: t for (text, right), t in tallies if t.usual not in right or not t.mask} == {}


@pytest.mark.parametrize(
    ("text", "usual", "possible"),
    [
        ("fire", 1, [1, 2]),
        ("hour", 1, [1, 2]),
        ("vampires", 2, [2, 3]),
        ("smile", 1, [1, 2]),
        ("every", 2, [2, 3]),
        ("poem", 2, [1, 2]),
        ("family", 3, [2, 3]),
        ("chocolate", 2, [2, 3]),
        ("twinkling", 2, [2, 3]),
        ("startling", 2, [2, 3]),
        ("every fire fades", 4, [4, 5, 6]),
        ("2020", 4, [4, 5, 6]),
        ("the US border", 5, [4, 5]),
        # One reading too many would let a wrong line pass.
        ("I am cold", 3, [3]),
        ("come with us", 3, [3]),
        ("a fine spring day", 4, [4]),
        ("seemingly", 3, [3]),
        ("quickly", 2, [2]),
        ("sibling", 2, [2]),
        ("everything", 3, [3]),
        ("Two wings", 2, [2]),
    ],
)
def test_possible_counts(phonemizer, text, usual, possible):
    (tally,) = phonemizer.tally([text])
    assert (tally.usual, tally.possible) == (usual, possible)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a kettle starts to sing", "a ket·tle starts to sing"),
        ("“Whisper,” she said—softly", "Whis·per she said soft·ly"),
        ("21 crows", "twen·ty·one crows"),
        ("naïve 🌸 FBI", "na·ïve F·B·I"),
        ("Dr. Moss, Elm Dr.", "doc·tor Moss Elm drive"),
        ("salt & pepper", "salt and pep·per"),
        ("sooo runnin'", "sooo run·nin'"),
        ("'quoted' words", "quot·ed words"),
    ],
)
def test_syllables_are_cut_from_the_text_where_it_spells_them(phonemizer, text, said):
    (words,) = phonemizer.read([text])
    assert " ".join("·".join(word.readings[0].syllables) for word in words) == said


def test_spans_point_into_the_line(phonemizer):
    (words,) = phonemizer.read(["  🐸 cafe\u0301—the\u00a0end, the end"])
    assert [(word.start, word.end) for word in words] == [
        (4, 9), (10, 13), (14, 17), (19, 22), (23, 26),
    ]  # fmt: skip


def test_readings_say_where_they_came_from(phonemizer):
    (words,) = phonemizer.read(["pond 12 moonlit's glorptastic"])
    sources = [word.readings[0].source for word in words]
    assert sources == ["dictionary", "dictionary", "derived", "model"]
