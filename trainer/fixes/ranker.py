"""Train the small networks that shortlist and rate the edits of a line."""

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from syllabify_lsp.assist.fixes.rating import FIX_RANKER, read_features, shortlist, skimmed_features
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.weights import save_network
from syllabify_lsp.settings.values import Settings
from trainer.fixes.examples import Case, broken, labelled, short_poems
from trainer.language import texts
from trainer.language.ranker import Example, Plan, choice_loss, train

SHORT_LINES, METRICAL_LINES = 6000, 3000
REPEATS = 9  # of each labelled line, among those
SKIM, REPAIR, TASTE = Plan(16, 0.3, 600), Plan(24, 0.5, 1200), Plan(32, 2.0, 400)


def build() -> None:
    engine = Engine(Settings())
    made = [
        *broken(short_poems(), SHORT_LINES, False, engine),
        *broken(texts.tuning_stanzas(), METRICAL_LINES, True, engine),
    ]
    natural = list(labelled(engine))
    made_rows, natural_rows = _skimmed(made, engine), _skimmed(natural, engine)
    skim = train([*made_rows, *natural_rows * REPEATS], skim_loss, SKIM)
    repairs = []
    for case, example in zip(made, made_rows, strict=True):
        read = _read(case, example.features, skim, engine)
        if any(read.targets) == any(case.targets):  # or it would pass for a sound line
            repairs.append(read)
    pairs = zip(natural, natural_rows, strict=True)
    tastes = [_read(case, example.features, skim, engine) for case, example in pairs]
    sound = [it._replace(targets=[0.0] * len(it.targets)) for it in tastes]
    networks = {
        "skim": skim,
        "repair": train([*repairs, *sound, *sound], repair_loss, REPAIR),
        "taste": train(tastes, taste_loss, TASTE),
    }
    weights = {f"{it}.{name}": array for it in networks for name, array in networks[it].items()}
    save_network(FIX_RANKER, "ranker", weights, {})


def _skimmed(cases: list[Case], engine: Engine) -> list[Example]:
    return [Example(skimmed_features(it.passage, it.options, engine), it.targets) for it in cases]


def _read(case: Case, skimmed: Array, skim: Weights, engine: Engine) -> Example:
    best = shortlist(skimmed, skim)
    options = [case.options[n] for n in best]
    rows = read_features(case.passage, options, skimmed[best], engine.language_model)
    return Example(rows, [case.targets[n] for n in best])


def skim_loss(scores: Array, targets: Array) -> Array:
    """Each right edit should rank high."""
    targets = targets.nan_to_num()
    return -(targets * scores.log_softmax(0)).sum() / targets.sum().clip(1).sqrt()


def repair_loss(scores: Array, targets: Array) -> Array:
    """To choose none of them has a score of 0."""
    none = torch.zeros(1)
    return choice_loss(torch.cat([scores, none]), torch.cat([targets, none + (not targets.any())]))


def taste_loss(scores: Array, targets: Array) -> Array:
    known = ~targets.isnan()
    return binary_cross_entropy_with_logits(scores[known], targets[known], reduction="sum")
