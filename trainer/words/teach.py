"""Has several pronouncers label words together. They are right more often than any one is."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor
from torch.nn.functional import normalize
from tqdm import tqdm

from syllabify_lsp.models import pronouncer
from syllabify_lsp.models.letters import encode_letters
from syllabify_lsp.models.weights import Network
from trainer.device import DEVICE, ON_CUDA, on_device
from trainer.words.analogy import Analogy
from trainer.words.forward import Forward, count_scores
from trainer.words.lessons import Lesson, by_length, joined
from trainer.words.sources import count_vowels

_BEAM = 6
# The weights of the networks' and the n-grams' log chances, chosen on the development words.
_HEARD, _ALIKE, _ALIKE_ALONE = 0.6, 0.3, 0.8
_LETTERS_AT_ONCE = 1 << 18 if ON_CUDA else 1 << 12


class Teachers:
    def __init__(self, networks: Sequence[Network], analogy: Analogy) -> None:
        self._analogy = analogy
        self._teachers = [
            Forward({name: on_device(weight) for name, weight in network.weights.items()})
            for network in networks
        ]
        self._vowels = on_device([count_vowels(sound) for sound in networks[0].about["sounds"]])

    def lessons(self, words: Iterable[str]) -> list[Lesson]:
        taught = []
        for group in tqdm(by_length(words), "teaching"):
            letters = on_device(encode_letters(group))
            parts = torch.split(letters, _LETTERS_AT_ONCE // len(group[0]))
            taught += joined(map(self._lesson, parts))
        return taught

    def _lesson(self, letters: Tensor) -> Lesson:
        read = [(teacher, teacher.encode(letters)) for teacher in self._teachers]
        summed = _mean(count_scores(pronouncer.nuclei_scores(it.weights, x)) for it, x in read)
        breaks = _mean(pronouncer.break_scores(it.weights, x) for it, x in read)
        sayings, heard = self._search([encoded for _, encoded in read])
        alike = self._analogy.scores(letters.repeat_interleave(_BEAM, 0), sayings.flatten(0, 1))
        alike = alike.view_as(heard)
        chances = (_HEARD * heard + _ALIKE * alike).softmax(1)
        votes = chances + (_ALIKE_ALONE * alike).softmax(1)
        counts = summed.scatter_add(1, self._vowels[sayings].sum(2), votes.double()) / 3
        said = sayings[torch.arange(len(letters)), chances.argmax(1)]
        # A saying speaks for a letter while it agrees with the best on all the letters after it.
        differs = (sayings != said[:, None]).int()
        agrees = differs.sum(2, keepdim=True) == differs.cumsum(2)
        shares = normalize(agrees * chances[..., None], p=1, dim=1)
        return Lesson(
            letters.byte(),
            counts.half(),
            breaks.half(),
            said.short(),
            sayings.mT.short(),
            shares.mT.half(),
        )

    def _search(self, encodings: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """The likeliest sounds, (words, sayings, letters), and their scores, the best first."""
        words, length, _ = encodings[0].shape
        decoders = [teacher.decoder for teacher in self._teachers]
        memories = [encodings[0].new_zeros(words, len(decoder["recalled"])) for decoder in decoders]
        rows = torch.arange(words, device=DEVICE)[:, None]
        sayings = torch.full((words, 1, length + 1), len(self._vowels), device=DEVICE)
        scores = torch.zeros(words, 1, device=DEVICE)
        for place in reversed(range(length)):
            kept, last, heard = scores.shape[1], sayings[..., place + 1].flatten(), []
            for i, (decoder, encoded) in enumerate(zip(decoders, encodings, strict=True)):
                letter = encoded[:, place].repeat_interleave(kept, 0)
                memories[i] = pronouncer.remember(decoder, memories[i], letter, last)
                heard.append(pronouncer.sound_scores(decoder, memories[i], letter))
            scores, best = (scores.view(-1, 1) + _mean(heard).log()).view(words, -1).topk(_BEAM)
            parents = best // len(self._vowels)
            memories = [memory[(rows * kept + parents).flatten()] for memory in memories]
            sayings = sayings[rows, parents]
            sayings[..., place] = best % len(self._vowels)
        return sayings[..., :-1], scores


def _mean(scores: Iterable[Tensor]) -> Tensor:
    """The mean chances, from each teacher's log chances."""
    return torch.stack(list(scores)).exp_().mean(0)
