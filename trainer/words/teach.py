"""Has several models label words together. They are right more often than any one is.

Pronouncers propose the likeliest ways to say a word, and panels of other models judge those.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

import torch
from torch import Tensor
from torch.nn.functional import normalize
from tqdm import tqdm

from syllabify_lsp.models import pronouncer
from syllabify_lsp.models.letters import encode_letters
from syllabify_lsp.models.weights import Network
from trainer.device import DEVICE, ON_CUDA, on_device
from trainer.words.buckets import Bucket, Spoken, by_length, joined
from trainer.words.sources import count_vowels
from trainer.words.train import Forward, count_scores

_BEAM = 8
# Weights of log probabilities: the pronouncers', each panel's, and a panel's on its own.
_HEARD, _JUDGED, _JUDGED_ALONE = 0.45, 0.2, 0.8
_LETTERS_AT_ONCE = 1 << 18 if ON_CUDA else 1 << 12


class Rescorer(Protocol):
    def scores(self, letters: Tensor, said: Tensor) -> Tensor: ...


class Teachers:
    def __init__(self, networks: Sequence[Network], panels: Sequence[Sequence[Rescorer]]) -> None:
        self._panels = panels
        self._teachers = [
            Forward({name: on_device(weight) for name, weight in network.weights.items()})
            for network in networks
        ]
        self._vowels = on_device([count_vowels(sound) for sound in networks[0].about["sounds"]])

    def label(self, words: Iterable[str]) -> list[Bucket]:
        taught = []
        for group in tqdm(by_length(words), "teaching"):
            letters = on_device(encode_letters(group))
            parts = torch.split(letters, _LETTERS_AT_ONCE // len(group[0]))
            taught += joined(map(self._bucket, parts))
        return taught

    @torch.no_grad()
    def sounded(self, buckets: Iterable[Bucket]) -> Iterator[Spoken]:
        """The words for which a source gives only a count, as they are best said in so many."""
        for bucket in buckets:
            chosen = (bucket.counts.any(1) & ~bucket.probabilities[:, 0, 0]).nonzero()[:, 0]
            size = _LETTERS_AT_ONCE // bucket.letters.shape[1]
            for rows in (chosen[start : start + size] for start in range(0, len(chosen), size)):
                letters = bucket.letters[rows]
                candidates, heard = self._search([it.encode(letters) for it in self._teachers])
                fits = bucket.counts[rows].gather(1, self._vowels[candidates].sum(2))
                probabilities = _probabilities(heard, self._judged(letters, candidates))
                said = candidates[torch.arange(len(rows)), probabilities.where(fits, -1).argmax(1)]
                yield Spoken(letters[fits.any(1)], said[fits.any(1)])

    @torch.no_grad()
    def _bucket(self, letters: Tensor) -> Bucket:
        read = [(teacher, teacher.encode(letters)) for teacher in self._teachers]
        summed = _mean(count_scores(pronouncer.nuclei_scores(it.weights, x)) for it, x in read)
        breaks = _mean(pronouncer.break_scores(it.weights, x) for it, x in read)
        candidates, heard = self._search([encoded for _, encoded in read])
        judged = self._judged(letters, candidates)
        probabilities = _probabilities(heard, judged)
        votes = [*(_JUDGED_ALONE * judged).softmax(2)]
        if len(votes) == 1:  # one panel is too few to overrule the pronouncers
            votes.append(probabilities)
        counts = summed.scatter_add(
            1, self._vowels[candidates].sum(2), torch.stack(votes).sum(0).double()
        )
        counts /= 1 + len(votes)
        said = candidates[torch.arange(len(letters)), probabilities.argmax(1)]
        # A candidate speaks for a letter while it agrees with the best on all the letters after it.
        differs = (candidates != said[:, None]).int()
        agrees = differs.sum(2, keepdim=True) == differs.cumsum(2)
        shares = normalize(agrees * probabilities[..., None], p=1, dim=1)
        return Bucket(
            letters.byte(),
            counts.half(),
            breaks.half(),
            said.short(),
            candidates.mT.short(),
            shares.mT.half(),
        )

    def _judged(self, letters: Tensor, candidates: Tensor) -> Tensor:
        """Each panel's mean log probabilities: (panels, words, candidates)."""
        words = letters.repeat_interleave(_BEAM, 0), candidates.flatten(0, 1)
        means = [torch.stack([it.scores(*words) for it in panel]).mean(0) for panel in self._panels]
        return torch.stack(means).view(len(means), -1, _BEAM)

    def _search(self, encodings: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """The likeliest sounds, (words, candidates, letters), and their scores, the best first."""
        words, length, _ = encodings[0].shape
        decoders = [teacher.decoder for teacher in self._teachers]
        memories = [encodings[0].new_zeros(words, len(decoder["recalled"])) for decoder in decoders]
        rows = torch.arange(words, device=DEVICE)[:, None]
        candidates = torch.full((words, 1, length + 1), len(self._vowels), device=DEVICE)
        scores = torch.zeros(words, 1, device=DEVICE)
        for place in reversed(range(length)):
            kept, last, heard = scores.shape[1], candidates[..., place + 1].flatten(), []
            for i, (decoder, encoded) in enumerate(zip(decoders, encodings, strict=True)):
                letter = encoded[:, place].repeat_interleave(kept, 0)
                memories[i] = pronouncer.remember(decoder, memories[i], letter, last)
                heard.append(pronouncer.sound_scores(decoder, memories[i], letter))
            scores, best = (scores.view(-1, 1) + _mean(heard).log()).view(words, -1).topk(_BEAM)
            parents = best // len(self._vowels)
            memories = [memory[(rows * kept + parents).flatten()] for memory in memories]
            candidates = candidates[rows, parents]
            candidates[..., place] = best % len(self._vowels)
        return candidates[..., :-1], scores


def _probabilities(heard: Tensor, judged: Tensor) -> Tensor:
    return (_HEARD * heard + _JUDGED * judged.sum(0)).softmax(1)


def _mean(scores: Iterable[Tensor]) -> Tensor:
    """The mean probabilities, from each teacher's log probabilities."""
    return torch.stack(list(scores)).exp_().mean(0)
