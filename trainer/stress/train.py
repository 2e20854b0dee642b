"""Training the shipped tagger, stage by stage."""

from syllabify_lsp.models.weights import save_network
from syllabify_lsp.prosody.scansion.stress import KIND, TAGGER, StressTagger
from trainer.stress.labelled import for_better_for_verse
from trainer.stress.learning import spoken, use_one_thread
from trainer.stress.regularity import learn_regularity
from trainer.stress.self_training import self_train
from trainer.stress.supervised import EPOCHS, examples_in, learn_stress, raw_text
from trainer.stress.unlabelled import paragraphs_in, poems_in, unseen

ROUNDS = (1, 2, 4)  # the epochs of each round of self-training
SAMPLES = 4000  # of metrical verse, and as many of free


def build() -> None:
    use_one_thread()
    save(train(seed=0), TAGGER)


def train(seed: int) -> StressTagger:
    """Only the last stage sees a label, so each fold of a test can share the other two."""
    verse = unseen(poems_in)
    tagger = self_train(spoken(verse), ROUNDS, seed)
    tagger = learn_regularity(tagger, verse, unseen(paragraphs_in), SAMPLES, seed)
    examples = examples_in(tagger, raw_text(for_better_for_verse()))
    return learn_stress(tagger, [example for example in examples if example], EPOCHS, seed)


def save(tagger: StressTagger, path: str) -> None:
    weights = {
        f"{stage}.{name}": array
        for stage in StressTagger._fields[1:]
        for name, array in getattr(tagger, stage).items()
    }
    save_network(path, KIND, weights, {"vocabulary": list(tagger.vocabulary)})
