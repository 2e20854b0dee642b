import subprocess
import sys
from random import Random

import pytest

from syllabify_lsp import count
from syllabify_lsp.core import SyllabifyError
from trainer import corpora, evaluate, perturb
from trainer.paths import ROOT
from trainer.scoring import Options
from trainer.words.sources import counts

RIGHT = ["an old silent pond", "a kettle starts to whisper", "the snow keeps falling"]
WRONG = ["an old silent pond", "a kettle starts to sing", "the snow keeps falling"]
LIMERICK = [
    "There was a young baker from Leeds,",
    "Who covered his garden in seeds;",
    "He waited till May,",
    "Then he wandered away,",
    "And left it to wither in weeds.",
]


@pytest.fixture(scope="module")
def dictionary():
    return counts("train", "development", "held-out")


@pytest.fixture
def forum(tmp_path, monkeypatch):
    monkeypatch.setattr(corpora, "CORPORA", tmp_path)
    (tmp_path / corpora.FORUM_HAIKU).parent.mkdir(parents=True)
    return tmp_path / corpora.FORUM_HAIKU


def test_forum_haiku_are_loaded(forum):
    forum.write_text(" /  ".join(RIGHT) + " $\n\n")
    assert corpora.forum_haiku() == [RIGHT]


def test_a_missing_corpus_names_the_command_that_fetches_it(forum):
    with pytest.raises(SyllabifyError, match=r"lines\.txt: missing; run .*prepare\.py"):
        corpora.forum_haiku()


def test_every_book_is_pinned():
    numbers = [*corpora.METRICAL_BOOKS, *corpora.FREE_VERSE_BOOKS.values()]
    assert len(set(map(corpora.book_corpus, numbers))) == len(numbers)


def test_a_haiku_passes_only_with_three_right_lines():
    found = [perturb.broken_rules(poem, "haiku") for poem in (RIGHT, WRONG, RIGHT[:2])]
    assert found == [set(), {"syllable-count"}, {"line-count"}]


def test_only_right_haiku_are_broken_and_each_by_one_syllable(dictionary):
    broken = list(perturb.broken_haiku([RIGHT, WRONG], dictionary))
    assert [[line.count for line in count("\n".join(poem))] for poem, _ in broken] == [
        [6, 7, 5], [4, 7, 5], [5, 8, 5], [5, 6, 5], [5, 7, 6], [5, 7, 4],
    ]  # fmt: skip
    assert [row for _, row in broken] == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("change", "rule"), [(perturb.lengthened, "metre"), (perturb.unrhymed, "rhyme")]
)
def test_a_broken_limerick_breaks_the_rule_that_was_meant(change, rule):
    assert not perturb.broken_rules(LIMERICK, "limerick")
    poem, _ = change(LIMERICK, ["lantern", "moon", "balloon"], Random(0))
    assert rule in perturb.broken_rules(poem, "limerick")


def test_each_half_of_the_forum_has_its_row(forum, monkeypatch):
    forum.write_text("\n".join(map(" / ".join, [RIGHT, WRONG])))
    monkeypatch.setattr(corpora, "is_held_out", lambda poem: poem == RIGHT)
    assert list(evaluate.haiku(Options(show=1)))[1:] == [
        "| Development half | 0.0% of 1 | no cases |",
        "an old silent pond [5] / a kettle starts to sing [6] / the snow keeps falling [5]",
        "| Held-out half | 100.0% of 1 | 100.0% of 6 |",
        "| All | 50.0% of 2 | 100.0% of 6 |",
    ]


def test_fixes_are_counted_and_shown(forum, monkeypatch):
    forum.write_text("\n".join(map(" / ".join, [RIGHT, WRONG])))
    monkeypatch.setattr(corpora, "is_held_out", lambda poem: True)
    slip = "haiku", [RIGHT[0], "I am sure that you are cold now", RIGHT[2]], 1
    monkeypatch.setattr(evaluate, "slips", lambda name: [slip, slip])
    _, lost, gained, sample, timing = evaluate.fixes(Options(show=1))
    assert "Lost a word" in lost and gained.endswith("of 3 |") and timing.endswith(" ms")
    assert count(sample.partition("->")[2])[0].count == 7


def test_verse_has_hints_and_prose_has_none():
    prose = "Install the package with pip, and then run the tests to see that it all works."
    prose += " If one fails, read the log, which names the file and the line that are at fault."
    assert (
        evaluate.hinted_share(["\n".join(RIGHT), f"# Testing\n\n{prose}"], "a.md") == "60.0% of 5"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("evaluate sonnets", "sonnets: choose from haiku, forms"),
        ("evaluate hints --docs nowhere", "nowhere: no such folder"),
    ],
)
def test_a_bad_command_is_explained(arguments, message):
    command = [sys.executable, "-m", "trainer", *arguments.split()]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, message in result.stderr) == (2, True)
