"""Train the small networks that rate whole fixes."""

from collections.abc import Iterator
from functools import partial

from torch.nn.functional import binary_cross_entropy_with_logits

from syllabify_lsp.assist.fixes.drafting import Draft, drafts_for
from syllabify_lsp.assist.fixes.options import Passage
from syllabify_lsp.assist.fixes.rating import FIX_RANKER, features
from syllabify_lsp.assist.fixes.word_fixes import changes_needed, passage_at
from syllabify_lsp.assist.places import place_at
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.weights import save_network
from syllabify_lsp.settings.values import Settings
from trainer.fixes.examples import UNKNOWN, Slip, labels, plain_drafts, slips
from trainer.language.ranker import Example, Plan, train

PLAN = Plan(32, 3.0, 500)


def build() -> None:
    found = list(examples(Engine(Settings())))
    weights: Weights = {}
    for name, column in ("taste", 1), ("harmless", 2):
        trained = train(found, partial(_loss, column), PLAN)
        weights |= {f"{name}.{part}": array for part, array in trained.items()}
    save_network(FIX_RANKER, "ranker", weights, {})


def examples(engine: Engine) -> Iterator[Example]:
    """The editor has learned from none of these lines."""
    known = labels("labelled-fixes.tsv")
    others = (Slip(form, poem, n) for form, poem in plain_drafts() for n in range(len(poem)))
    for slip in *slips(), *others:
        if own := known.get(slip.poem[slip.row]):
            passage, drafts = drafts_of(slip, engine)
            targets = [own.get(label_of(it, passage.line), UNKNOWN) for it in drafts]
            if drafts:
                yield Example(features(passage, drafts, engine.language_model), targets)


def drafts_of(slip: Slip, engine: Engine) -> tuple[Passage, list[Draft]]:
    analysis = Analysis(engine, "\n".join(slip.poem), "poem.txt", form=slip.form)
    place = place_at(analysis, slip.row, 0)
    assert place is not None
    passage = passage_at(place, engine)
    return passage, drafts_for(passage, changes_needed(place.poem, place.number), engine)


def label_of(draft: Draft, line: str) -> str:
    """The line as the fix leaves it."""
    return draft.rewording.applied_to(line).replace("; ", ", ")


def _loss(column: int, scores: Array, targets: Array) -> Array:
    own = targets[:, column]
    return binary_cross_entropy_with_logits(
        scores[~own.isnan()], own[~own.isnan()], reduction="sum"
    )
