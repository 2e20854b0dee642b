"""Today's everyday English, written by the teacher, with the other words that it might have put.

It needs the `teachers` extra.
"""

import re
from collections.abc import Iterator
from random import Random

import torch
from tqdm import trange

from syllabify_lsp.models.language.vocabulary import UNKNOWN, Vocabulary
from trainer.language import smollm
from trainer.language.examples import RIVALS, Batch
from trainer.language.teachers import pretrained_tokenizer, pretrained_weights
from trainer.loop import save_checkpoint
from trainer.paths import CHECKPOINTS
from trainer.thesaurus.wordnet import WordNet

BATCHES, TEXTS, LENGTH = 150, 256, 56  # a batch has that many texts of that many pieces
TEMPERATURE = 0.9
# Each sets a voice, and takes a noun, so that the texts are about many things.
OPENINGS = (
    "I looked at the {} and",
    "That morning, the {}",
    "Tonight the {} is",
    "I remember the {},",
    "Dear diary, my {}",
    "You and your {}.",
    "I miss the {},",
    "Outside, the {} and the",
    "Chapter One\n\nThe {}",
    "“The {}?” she said",
    "lol my {} is",
    "Summer evening. A {}",
    "Once there was a little {}",
    "We walked past the {},",
    "Haiku\n\nwinter {}\n",
    "Haiku\n\nmy {} is",
    "Free verse\n\nthe {}\nand",
    "A poem\n\nYour {} is",
    "[Verse 1]\nMy {}",
    "[Chorus]\nI need your {}",
)
_PLAIN = re.compile(r" ?[A-Za-z][a-z]*|['’][a-z]*|[ \n,.;:!?\"“”—-]{1,3}")
_COMMON_PIECES = 12_000  # beyond these, only whole words are allowed
_LONGEST_NOUN = 7  # letters


def spellings() -> list[str]:
    """Of each of the teacher's pieces."""
    tokenizer = pretrained_tokenizer(smollm.NAME)
    return [tokenizer.decode([piece]) for piece in range(tokenizer.get_vocab_size())]


@torch.no_grad()
def batches(vocabulary: Vocabulary) -> Iterator[Batch]:
    """Each is saved, so that a run goes on where it stopped."""
    pieces = spellings()
    allowed = [
        piece
        for piece, text in enumerate(pieces)
        if _PLAIN.fullmatch(text)
        and (piece < _COMMON_PIECES or (text[0] == " " and vocabulary.id_of(text[1:]) != UNKNOWN))
    ]
    teacher = smollm.SmolLM(pretrained_weights(smollm.NAME), allowed)
    tokenizer, nouns = pretrained_tokenizer(smollm.NAME), _nouns(set(pieces))
    for number in trange(BATCHES, desc="samples"):
        path = CHECKPOINTS / "samples" / f"{number}.pt"
        if not path.exists():
            torch.manual_seed(number)
            opening = OPENINGS[number % len(OPENINGS)]
            chosen = Random(number).sample(nouns, TEXTS)
            prompts = torch.tensor([tokenizer.encode(opening.format(noun)).ids for noun in chosen])
            steps = teacher.write(prompts, LENGTH, TEMPERATURE, RIVALS)
            written = [torch.stack(part, 1).cpu() for part in zip(*steps, strict=True)]
            save_checkpoint([prompts, *written], path)
        yield Batch(*torch.load(path))


def _nouns(pieces: set[str]) -> list[str]:
    """Short words that are mostly nouns. Each is one piece, so that prompts are of a length."""
    senses = WordNet().senses

    def uses(word: str, parts: str) -> int:
        return sum(sense.uses for part in parts for sense in senses.get((word, part), ()))

    words = sorted({word for word, _ in senses if 2 < len(word) <= _LONGEST_NOUN})
    return [word for word in words if f" {word}" in pieces and uses(word, "n") > uses(word, "var")]
