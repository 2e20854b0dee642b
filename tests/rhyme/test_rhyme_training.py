import pytest

from syllabify_lsp.prosody.rhyme.score import Weights, rhyme_score
from syllabify_lsp.prosody.rhyme.shapes import best_shape, distance_odds, shape_of
from tests.poems import ENGINE
from trainer.rhyme import corpus, evaluate, train

POET = """AUTHOR Anonymous

TITLE Two stanzas

RHYME a a *

The cat sat on the mat,
And that was that.
The dog lay in the sun,
And so was done.

RHYME a b a b

A stanza cut short
"""


def test_a_poet_is_read_less_any_stanza_that_its_scheme_does_not_fit(tmp_path, monkeypatch):
    (tmp_path / "anon.txt").write_text(POET)
    monkeypatch.setattr("trainer.corpora.locate", lambda name: tmp_path / "anon.txt")
    ((stanza,),) = corpus.read_poet("anon")
    assert stanza.lines[1] == "And that was that."
    assert stanza.scheme == [0, 0, 2, 2]


def test_no_poet_is_in_two_sets():
    poets = corpus.TRAINING_POETS + corpus.TUNING_POETS + corpus.TEST_POETS
    assert len(set(poets)) == len(poets)


def test_f1_is_over_pairs_of_lines():
    counts = evaluate.count_pairs([([0, 1, 0, 1], "aaab")])
    assert counts == (2, 3, 1)
    assert counts.f1 == pytest.approx(0.4)


def test_pairs_are_learnt():
    (lines,) = train.line_ends([["a day", "the die", "my way", "a sky"]])
    day, die, way, _ = endings = list(map(ENGINE.prosody.rhymer.endings.of, lines))
    weights = Weights(train.fit_pairs([train.HeardStanza(endings, [0, 1, 0, 1])]), {})
    assert rhyme_score(day, way, weights) > rhyme_score(day, die, weights)


def test_shapes_are_learnt():
    abba = shape_of([0, 1, 1, 0])
    weights = Weights({}, train.fit_shapes([[[abba] * 2000]]))
    any_distance = [dict.fromkeys(range(line + 1), 0.0) for line in range(4)]
    assert best_shape(any_distance, (), distance_odds(weights)) == [0, 0, 1, 3]
