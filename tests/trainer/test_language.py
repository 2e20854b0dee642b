import pytest
import torch

from syllabify_lsp.models.language.vocabulary import MARKS, Vocabulary
from trainer.language.examples import Batch, from_samples

VOCABULARY = Vocabulary([*MARKS, "the", "rain", "fell", "is", "rainbow", "s", "it"])
PIECES = ["The", " rain", " fell", " is", "bow", ".", "\n", "s", " It", "fell"]


def taught(drawn, rivals=()):
    """For each token after the prompt, the weight of each word. Every step has the rivals."""
    ids = torch.tensor([[PIECES.index(piece) for piece in drawn]])
    rival_ids = torch.tensor([PIECES.index(piece) for piece in rivals], dtype=torch.long)
    rival_ids = rival_ids.expand(1, len(drawn), -1)
    batch = Batch(torch.tensor([[0]]), ids, rival_ids, torch.full(rival_ids.shape, 0.25))
    (example,) = from_samples([batch], PIECES, VOCABULARY)
    assert not example.weights[[0, -1]].any()  # the prompt, and the break after the text
    return [
        {VOCABULARY.words[word]: weight for word, weight in zip(*row, strict=True) if weight}
        for row in zip(example.ids[1:-1].tolist(), example.weights[1:-1].tolist(), strict=True)
    ]


def test_a_word_among_the_rivals_has_only_its_probability():
    assert taught([" rain", " fell", "."], [" rain", "."]) == [
        {"rain": 0.25, "/": 0.25},
        {"fell": 1, "rain": 0.25, "/": 0.25},
    ]


def test_a_piece_that_goes_on_is_not_taken_for_a_word():
    assert taught([" rain", "bow", "."], [" rain", "s"]) == [{"rainbow": 1, "rain": 0.125}]


@pytest.mark.parametrize(
    ("drawn", "tokens"),
    [([" rain", "\n", "fell", "."], "rain fell"), ([" rain", "\n", "The", "."], "rain / the")],
)
def test_wrapped_prose_has_no_line_break(drawn, tokens):
    assert [word for step in taught(drawn) for word in step] == tokens.split()
