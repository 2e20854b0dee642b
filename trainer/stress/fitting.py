"""How well the metre rule passes real poems, and catches spoiled ones."""

import random
from collections.abc import Sequence
from itertools import chain, cycle

from syllabify_lsp.prosody.fit import misfit
from syllabify_lsp.prosody.metre import Metre
from trainer.stress.learning import spoken

TRIALS = 10  # spoiled lines for each poem


def passed_and_caught(
    poems: Sequence[Sequence[str]], metre: Metre, feet: Sequence[int], seed: int
) -> tuple[float, float]:
    """The share of poems with no misfit, and of their lines that have one once a word is added.

    The word has two syllables, comes from the poems themselves, and goes in at any place.
    """
    read = spoken(poems)
    passed = [
        poem
        for poem in read
        if not any(misfit(words, metre, n) for (_, words), n in zip(poem, cycle(feet)))
    ]
    extras = [
        word.text.lower()
        for _, words in chain(*read)
        for word in words
        if all(len(reading.stress) == 2 for reading in word.readings)
    ]
    rng = random.Random(seed)
    texts, lengths = [], []
    for poem in passed * TRIALS:
        row = rng.randrange(len(poem))
        chunks = poem[row][0].split()
        chunks.insert(rng.randint(0, len(chunks)), rng.choice(extras))
        texts.append(" ".join(chunks))
        lengths.append(feet[row % len(feet)])
    spoiled = zip(spoken([texts])[0], lengths, strict=True)
    caught = sum(bool(misfit(words, metre, n)) for (_, words), n in spoiled)
    return len(passed) / len(poems), caught / len(texts)
