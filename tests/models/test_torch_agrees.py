"""Each forward pass is written once, and must give the same in torch as in NumPy."""

import numpy as np
import torch

from syllabify_lsp.models import counter, pronouncer
from syllabify_lsp.models.arrays import part
from syllabify_lsp.models.letters import count_probabilities, encode_letters

LETTERS = encode_letters(["moonlit's", "karaokean", "strengths"])


def assert_same(forward, weights):
    served = forward(weights, LETTERS)
    trained = forward(
        {n: torch.tensor(w).float() for n, w in weights.items()}, torch.tensor(LETTERS)
    )
    for ours, theirs in zip(served, trained, strict=True):
        np.testing.assert_allclose(ours, theirs.numpy(), atol=1e-3)


def test_pronouncer():
    def forward(weights, letters):
        encoded, decoder = pronouncer.encode(weights, letters), part(weights, "decoder")
        memory = 0 * decoder["recalled"][:3, : len(decoder["recalled"])]
        for place in (8, 7):
            memory = pronouncer.remember(decoder, memory, encoded[:, place], letters[:, place])
        return (
            pronouncer.nuclei_scores(weights, encoded),
            pronouncer.break_scores(weights, encoded),
            pronouncer.sound_scores(decoder, memory, encoded[:, 7]),
        )

    assert_same(forward, pronouncer.load_pronouncer(None).weights)


def test_counter():
    def forward(weights, letters):
        nuclei = counter.nuclei_scores(weights, letters)
        return nuclei, count_probabilities(np.e**nuclei)

    assert_same(forward, counter.load_counter().weights)
