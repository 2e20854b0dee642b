"""Passages as the network learns from them: each token, and what else might have stood there."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from syllabify_lsp.models.language.vocabulary import BREAK, PAUSE, UNKNOWN, Vocabulary

RIVALS = 16  # the likeliest pieces that are kept at each step
_ENDS_A_LINE = re.compile(r"[.!?]|\n\n")
_PAUSES = re.compile(r"[,;:—]|--| -")


class Batch(NamedTuple):
    """Texts that the teacher wrote, in its own pieces of words."""

    prompts: Tensor  # (texts, pieces given)
    drawn: Tensor  # (texts, steps)
    rivals: Tensor  # (texts, steps, RIVALS)
    probabilities: Tensor  # of each rival


class Lesson(NamedTuple):
    ids: Tensor  # (tokens, 1 + RIVALS): the token that was written, and then its rivals
    weights: Tensor  # of each in the loss


class Written(NamedTuple):
    """A word or a mark in one of the teacher's texts."""

    token: int
    start: int  # the index of its first piece
    is_as_begun: bool  # that piece alone is the same token


def from_text(ids: Sequence[int]) -> Lesson:
    column = torch.tensor(ids, dtype=torch.int16)[:, None]
    return Lesson(pad(column, (0, RIVALS)), pad(torch.ones(len(ids), 1).half(), (0, RIVALS)))


def from_samples(
    batches: Sequence[Batch], spellings: Sequence[str], vocabulary: Vocabulary
) -> Iterator[Lesson]:
    """A rival weighs as much as its probability of being drawn, and of then standing as it is.

    So the token that was written needs a weight of its own only if it is not among them.
    """
    texts = [torch.cat([batch.prompts, batch.drawn], 1).tolist() for batch in batches]
    read = [[_written([spellings[n] for n in it], vocabulary) for it in each] for each in texts]
    uses: Counter[int] = Counter()
    uses_as_begun: Counter[int] = Counter()
    for batch_texts, batch_read in zip(texts, read, strict=True):
        for pieces, tokens in zip(batch_texts, batch_read, strict=True):
            uses.update(pieces[it.start] for it in tokens)
            uses_as_begun.update(pieces[it.start] for it in tokens if it.is_as_begun)
    token_ids = torch.tensor([_token(text, vocabulary) for text in spellings])
    stands = torch.tensor([(uses_as_begun[n] + 1) / (uses[n] + 1) for n in range(len(spellings))])
    stands[token_ids == UNKNOWN] = 0
    is_spaced = torch.tensor([text.startswith(" ") for text in spellings])
    is_word_part = torch.tensor([text[-1:].isalpha() for text in spellings])

    for batch, batch_texts, batch_read in zip(batches, texts, read, strict=True):
        given = batch.prompts.shape[1]
        for row, tokens in enumerate(batch_read):
            ids, starts, is_as_begun = map(torch.tensor, zip(*tokens, strict=True))
            pieces, steps = torch.tensor(batch_texts[row]), (starts - given).clamp_min(0)
            rivals = batch.rivals[row, steps]
            follows_word = is_word_part[pieces[starts - 1], None]
            is_mark = ~is_word_part[rivals]
            starts_token = follows_word.where(is_mark, is_spaced[rivals] | ~follows_word)
            weights = batch.probabilities[row, steps] * stands[rivals] * starts_token
            is_rival = is_as_begun & ((rivals == pieces[starts, None]) & (weights > 0)).any(1)
            weights = torch.cat([~is_rival[:, None], weights], 1)
            weights[starts < given] = 0  # the prompt is only read
            ids = torch.cat([ids[:, None], token_ids[rivals]], 1)
            # The text stops anywhere, so the break that parts it from the next teaches nothing.
            yield Lesson(
                pad(ids.short(), (0, 0, 0, 1), value=BREAK), pad(weights.half(), (0, 0, 0, 1))
            )


def _token(text: str, vocabulary: Vocabulary) -> int:
    """A sentence is a line, as it is in the prose. Other marks are unknown."""
    if re.search("[A-Za-z]", text):
        return vocabulary.id_of(text.strip().lower())
    return BREAK if _ENDS_A_LINE.search(text) else PAUSE if _PAUSES.search(text) else UNKNOWN


def _written(pieces: Sequence[str], vocabulary: Vocabulary) -> list[Written]:
    """The last word is left out, since it may be cut short."""
    indexes = [index for index, piece in enumerate(pieces) for _ in piece]
    # The teacher wraps its prose, so only a capital shows that a line of verse has ended.
    text = re.sub(r"\n(?=[A-Z][a-z])", ".", "".join(pieces)).lower().replace("’", "'")
    found = []
    for match in list(re.finditer(r"([a-z]+(?:'[a-z]+)*)|[^a-z]+", text))[:-1]:
        token, start = _token(match[0], vocabulary), indexes[match.start()]
        if match[1] or token != UNKNOWN:
            found.append(Written(token, start, token == _token(pieces[start], vocabulary)))
    return found
