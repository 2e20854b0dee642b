"""Passages as the network learns from them: each token, and what else might have stood there."""

import re
from collections.abc import Sequence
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


class Example(NamedTuple):
    ids: Tensor  # (tokens, 1 + RIVALS): the token that was written, and then its rivals
    weights: Tensor  # of each in the loss


class _Written(NamedTuple):
    """A word or a mark in one of the teacher's texts."""

    token: int
    start: int  # the index of its first piece
    is_as_begun: bool  # that piece alone is the same token, as "rain" in "rainbow" is not


class _Text(NamedTuple):
    pieces: list[int]
    written: list[_Written]
    rivals: Tensor  # (steps, RIVALS)
    probabilities: Tensor


class _Pieces(NamedTuple):
    """Each field has an item for each of the teacher's pieces."""

    tokens: Tensor  # what it is by itself
    share_as_begun: Tensor  # how often it proves to be that token
    is_spaced: Tensor
    is_mark: Tensor


def from_text(ids: Sequence[int]) -> Example:
    column = torch.tensor(ids, dtype=torch.int16)[:, None]
    return Example(pad(column, (0, RIVALS)), pad(torch.ones(len(ids), 1).half(), (0, RIVALS)))


def from_samples(
    batches: Sequence[Batch], spellings: Sequence[str], vocabulary: Vocabulary
) -> list[Example]:
    texts = []
    for batch in batches:
        for prompt, drawn, rivals, probabilities in zip(*batch, strict=True):
            pieces = prompt.tolist() + drawn.tolist()
            written = _read([spellings[piece] for piece in pieces], vocabulary)
            texts.append(_Text(pieces, written, rivals, probabilities))
    known = _pieces(texts, spellings, vocabulary)
    return [_example(text, known) for text in texts]


def _pieces(texts: Sequence[_Text], spellings: Sequence[str], vocabulary: Vocabulary) -> _Pieces:
    uses, uses_as_begun = [1] * len(spellings), [1] * len(spellings)
    for text in texts:
        for written in text.written:
            uses[text.pieces[written.start]] += 1
            if written.is_as_begun:
                uses_as_begun[text.pieces[written.start]] += 1
    tokens = torch.tensor([_token(spelling, vocabulary) for spelling in spellings])
    shares = torch.tensor(uses_as_begun) / torch.tensor(uses)
    return _Pieces(
        tokens,
        shares.masked_fill(tokens == UNKNOWN, 0),
        torch.tensor([spelling.startswith(" ") for spelling in spellings]),
        torch.tensor([not spelling[-1:].isalpha() for spelling in spellings]),
    )


def _example(text: _Text, known: _Pieces) -> Example:
    """A rival weighs as much as its probability of being drawn, and of then being a whole token.

    So the token that was written needs a weight of its own only if it is not among them.
    """
    tokens, starts, is_as_begun = map(torch.tensor, zip(*text.written, strict=True))
    pieces, given = torch.tensor(text.pieces), len(text.pieces) - len(text.rivals)
    steps = (starts - given).clamp_min(0)
    rivals = text.rivals[steps]  # (tokens, RIVALS)

    # A mark after a mark, or letters straight after letters, would go on with the token before.
    follows_mark = known.is_mark[pieces[starts - 1], None]
    is_new = torch.where(
        known.is_mark[rivals], ~follows_mark, known.is_spaced[rivals] | follows_mark
    )
    weights = (text.probabilities[steps] * known.share_as_begun[rivals]).masked_fill(~is_new, 0)
    is_rival = is_as_begun & ((rivals == pieces[starts, None]) & (weights > 0)).any(1)

    ids = torch.cat([tokens[:, None], known.tokens[rivals]], 1)
    weights = torch.cat([~is_rival[:, None], weights], 1)
    weights[starts < given] = 0  # the prompt is only read
    # The text stops anywhere, so the break that parts it from the next teaches nothing.
    return Example(pad(ids.short(), (0, 0, 0, 1), value=BREAK), pad(weights.half(), (0, 0, 0, 1)))


def _token(text: str, vocabulary: Vocabulary) -> int:
    """A sentence is a line, as it is in the prose. Other marks are unknown."""
    if re.search("[A-Za-z]", text):
        return vocabulary.id_of(text.strip().lower())
    return BREAK if _ENDS_A_LINE.search(text) else PAUSE if _PAUSES.search(text) else UNKNOWN


def _read(pieces: Sequence[str], vocabulary: Vocabulary) -> list[_Written]:
    """The last word is left out, since it may be cut short."""
    indexes = [index for index, piece in enumerate(pieces) for _ in piece]
    # The teacher wraps its prose, so only a capital shows that a line of verse has ended.
    text = re.sub(r"\n(?=[A-Z][a-z])", ".", "".join(pieces)).lower().replace("’", "'")
    found = []
    for match in list(re.finditer(r"([a-z]+(?:'[a-z]+)*)|[^a-z]+", text))[:-1]:
        token, start = _token(match[0], vocabulary), indexes[match.start()]
        if match[1] or token != UNKNOWN:
            found.append(_Written(token, start, token == _token(pieces[start], vocabulary)))
    return found
