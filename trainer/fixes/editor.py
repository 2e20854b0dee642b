"""Build the editor. It needs a graphics card and the `teachers` extra.

The network first learns from marked drafts, labelled edits and broken lines. Then, in rounds, it
proposes edits to new drafts, and learns the teacher's verdicts on them. By then it is too sure of
itself, so it ends with a short lesson on labelled edits that it has not seen.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch

from syllabify_lsp.assist.fixes.reading import encoded
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.arrays import Weights
from syllabify_lsp.models.language import editor
from syllabify_lsp.models.language.model import Gap, LanguageModel
from syllabify_lsp.models.language.storage import pack_arrays
from syllabify_lsp.settings.values import Settings
from syllabify_lsp.speech.word_classes import CRUDE, is_function_word
from trainer.corpora import Poem
from trainer.fixes import examples, network
from trainer.fixes.drafts import Draft, drafts
from trainer.fixes.examples import Example
from trainer.fixes.imitations import imitations
from trainer.fixes.network import Plan
from trainer.fixes.packing import Packed, Spellings, joined, packed
from trainer.fixes.phrases import approved, chances_of_swaps, first_phrases
from trainer.fixes.teacher import Teacher
from trainer.language import SIZE, WIDTH, texts
from trainer.language.build import quantised_layers
from trainer.language.teachers import first_layers

FIRST, LAST = Plan("editor-first", 4000), Plan("editor-last", 300, 6e-5, 800)
# How many drafts the teacher labels in each round.
ROUNDS = {Plan("editor-round-1", 2000): 100_000, Plan("editor-round-2", 11_700): 105_000}
COMMON = 8000  # words
REVISIONS, LABEL_REPEATS, BREAKAGES = 2, 2, 3  # of each written draft, and of each text
PART_SHARE = 0.1  # of the imitations, which are cut to a line or two
# The most edits of a poem: to choose among, by its marks and by the rules, and to learn from.
MARKED_WIDTH, RULES_WIDTH, TAUGHT_WIDTH, BROKEN_WIDTH = 80, 24, 40, 5
LEVELS = 17  # on each side of zero, for a weight


class Lessons(NamedTuple):
    poems: list[Draft]
    phrases: editor.Phrases
    spellings: Spellings
    marked: Packed  # those poems, but for any that are too long
    labelled: Packed
    unseen: Packed
    tuning: Packed
    broken: Packed


def build() -> None:
    engine = Engine(Settings())
    model = engine.language_model
    topics = [it for it in _common_words(model) if it[3:] and not is_function_word(it)]
    imitated = imitations(drafts(), [it for it in topics if it not in CRUDE])
    lessons = lessons_from(imitated, texts.verse() + texts.prose(), engine)
    candidates = with_rules(lessons, engine)
    inputs = network.inputs_for(lessons.spellings, lessons.phrases, model)
    weights, judged = taught(first_taught(lessons, inputs, model), lessons, candidates, inputs)
    weights = network.train(weights, lessons.unseen, lessons.broken, lessons.tuning, inputs, LAST)
    chances = chances_of_swaps([judged, lessons.labelled, lessons.unseen], [*lessons.spellings])
    save(weights, approved(lessons.phrases, chances, engine))


def _common_words(model: LanguageModel) -> list[str]:
    return model.likeliest(Gap(""), COMMON)


def lessons_from(imitated: Sequence[Draft], others: Sequence[Poem], engine: Engine) -> Lessons:
    """`others` are sound texts, which serve only to be broken."""
    rng, written, spellings = Random(0), drafts(), Spellings()
    phrases = first_phrases(written, imitated, _common_words(engine.language_model), engine)
    poems = [*written, *(it.revised(rng) for it in written * REVISIONS)]
    poems += [_varied(it, rng) for it in imitated]
    rng.shuffle(poems)

    def from_marks(poem: Draft, rng: Random) -> Iterator[Example]:
        yield examples.from_marks(poem, phrases, rng)

    marked = packed(from_marks, poems, MARKED_WIDTH, spellings)
    labelled, unseen, tuning = (
        packed(_in_parts, it, TAUGHT_WIDTH, spellings) for it in examples.labelled(written)
    )
    broken = _broken(marked, others, phrases, spellings)
    return Lessons(poems, phrases, spellings, marked, labelled, unseen, tuning, broken)


def _varied(poem: Draft, rng: Random) -> Draft:
    if rng.random() < PART_SHARE:
        lines = poem.marked.split(" / ")
        start = rng.randrange(len(lines))
        return poem._replace(marked=" / ".join(lines[start : start + rng.randint(1, 2)]))
    return poem.revised(rng) if rng.random() < 0.4 else poem


def _in_parts(example: Example, _: Random) -> Iterator[Example]:
    edits = list(example.edits.items())
    for start in range(0, len(edits), TAUGHT_WIDTH):
        yield example._replace(edits=dict(edits[start : start + TAUGHT_WIDTH]))


def _broken(
    marked: Packed, others: Sequence[Poem], phrases: editor.Phrases, spellings: Spellings
) -> Packed:
    spelled, short, poems = [*spellings], set(phrases.short_words), marked.tokens.numpy()
    strays = [spelled[it] for it in poems[:20_000].ravel().tolist() if spelled[it] in short]
    parts = [poem[at : at + 3] for poem in others for at in range(0, len(poem), 3)]

    def make(n: int, rng: Random) -> Iterator[Example]:
        if n < len(poems):
            sound = [spelled[it] for it in poems[n].tolist() if it]
        else:
            sound = encoded(parts[n - len(poems)], has_metre=rng.random() < 0.5).tokens
        return (examples.broken(sound, short, strays, rng) for _ in range(BREAKAGES))

    return packed(make, range(len(poems) + len(parts)), BROKEN_WIDTH, spellings)


def with_rules(lessons: Lessons, engine: Engine) -> Packed:
    """The poems that the teacher will see, with every edit that might be proposed for them."""

    def from_rules(poem: Draft, rng: Random) -> Iterator[Example]:
        yield examples.from_rules(poem, engine.thesaurus, rng)

    return lessons.marked.beside(packed(from_rules, lessons.poems, RULES_WIDTH, lessons.spellings))


def first_taught(lessons: Lessons, inputs: network.Inputs, model: LanguageModel) -> Weights:
    torch.manual_seed(0)
    words = _common_words(model)
    weights = first_layers(words, torch.tensor(model.vectors(words)), editor.LAYERS, editor.REACH)
    facts = torch.zeros(inputs.tokens.shape[1] - SIZE, WIDTH)
    weights["input"] = torch.cat([weights["input"], facts])
    weights |= network.first_heads(inputs.phrases.shape[1])
    edited = joined([lessons.marked.first_edits(TAUGHT_WIDTH), *[lessons.labelled] * LABEL_REPEATS])
    return network.train(weights, edited, lessons.broken, lessons.tuning, inputs, FIRST)


def taught(
    weights: Weights, lessons: Lessons, candidates: Packed, inputs: network.Inputs
) -> tuple[Weights, Packed]:
    """The mean of each round's weights, which beats any one, and all that the teacher labelled."""
    spelled, tuning = [*lessons.spellings], lessons.tuning
    teacher = Teacher(lessons.labelled, spelled)
    verdicts = teacher.labelled(tuning, spelled).targets[..., 1:]
    print(f"The teacher: {network.average_precision(verdicts, tuning.targets[..., 1:]):.2%}")
    judged, rounds, start = [], [], 0
    for plan, count in ROUNDS.items():
        poems, start = candidates.take(slice(start, start + count)), start + count
        asked = poems._replace(edits=network.likely_edits(weights, poems, inputs))
        marked = poems.first_edits(TAUGHT_WIDTH - asked.edits.shape[1])
        judged.append(marked.beside(teacher.labelled(asked, spelled)))
        edited = joined([*judged, lessons.labelled])
        weights = network.train(weights, edited, lessons.broken, tuning, inputs, plan)
        rounds.append(weights)
    return {name: sum(it[name] for it in rounds) / len(rounds) for name in weights}, joined(judged)


def save(weights: Weights, phrases: editor.Phrases) -> None:
    arrays = quantised_layers({name: weight.numpy() for name, weight in weights.items()}, LEVELS)
    listed = zlib.compress(json.dumps(phrases).encode(), 9)
    sections = {"network": pack_arrays(arrays), "phrases": listed}
    Path(editor.EDITOR).write_bytes(editor.LAYOUT.pack(sections))
