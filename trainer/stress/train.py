"""Training the shipped tagger, stage by stage."""

from itertools import chain

from syllabify_lsp.models.weights import save_network
from syllabify_lsp.prosody.scansion.stress import KIND, TAGGER, StressTagger
from trainer.stress import model_labelled
from trainer.stress.labelled import for_better_for_verse
from trainer.stress.learning import spoken, use_one_thread
from trainer.stress.regularity import learn_regularity
from trainer.stress.self_training import self_train
from trainer.stress.supervised import (
    FOR_BEATS,
    FOR_STRESS,
    examples_as_scanned,
    examples_in,
    learn_marks,
    raw_text,
)
from trainer.stress.unlabelled import paragraphs_in, poems_in, unseen

ROUNDS = (1, 2, 4)  # the epochs of each round of self-training
SAMPLES = 4000  # of metrical verse, and as many of free


def build() -> None:
    use_one_thread()
    save(train(seed=0), TAGGER)


def train(seed: int) -> StressTagger:
    """Only the last stage sees a person's labels, so each fold of a test can share the others."""
    held_out = chain(*model_labelled.by_kind(held_out=True).values())
    verse = unseen(poems_in, more_tests=[[line.text for line in poem] for poem in held_out])
    tagger = self_train(spoken(verse), ROUNDS, seed)
    tagger = learn_regularity(tagger, verse, unseen(paragraphs_in), SAMPLES, seed)
    with_beats = raw_text(list(chain(*model_labelled.by_kind(held_out=False).values())))
    beats = learn_marks(list(examples_as_scanned(tagger, with_beats)), FOR_BEATS, seed)
    examples = examples_in(tagger, raw_text(for_better_for_verse()))
    stress = learn_marks(list(filter(None, examples)), FOR_STRESS, seed)
    return tagger._replace(beats=beats, stress=stress)


def save(tagger: StressTagger, path: str) -> None:
    weights = {
        f"{stage}.{name}": array
        for stage in StressTagger._fields[1:]
        for name, array in getattr(tagger, stage).items()
    }
    save_network(path, KIND, weights, {"vocabulary": list(tagger.vocabulary)})
