"""Train the small networks that shortlist and rate the edits of a line."""

from math import isnan

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from syllabify_lsp.assist.fixes.rating import (
    FIX_RANKER,
    likeliest_repairs,
    read_features,
    skimmed_features,
)
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.weights import save_network
from syllabify_lsp.settings.values import Settings
from trainer.fixes.drafts import drafts
from trainer.fixes.examples import Case, all_poems, broken, labelled
from trainer.language import texts
from trainer.language.ranker import Example, Plan, choice_loss, train

SHORT_LINES, METRICAL_LINES = 16000, 3000
SOUND_REPEATS = 2  # of each natural slip, among those
SKIM, REPAIR, TASTE = Plan(16, 0.3, 600), Plan(32, 0.5, 2000), Plan(64, 2.0, 800)


def build() -> None:
    engine = Engine(Settings())
    # The haiku among the slips are sound in all but their length.
    haiku = [it.poem for it in all_poems() if it.form == "haiku"]
    written = [it for it in drafts(engine.thesaurus) if not it.has_metre]
    haiku += [[line.text for line in it.lines] for it in written]
    made = [
        *broken(haiku, SHORT_LINES, False, engine),
        *broken(texts.tuning_stanzas(), METRICAL_LINES, True, engine),
    ]
    natural = list(labelled(engine))
    made_rows, natural_rows = _skimmed(made, engine), _skimmed(natural, engine)
    skim = train(made_rows, skim_loss, SKIM)
    repairs, tastes = [], []
    for case, example in zip(made, made_rows, strict=True):
        read = _read(case, example.features, skim, engine, [])
        if any(read.targets) == any(case.targets):  # or it would pass for a sound line
            repairs.append(read)
    for case, example in zip(natural, natural_rows, strict=True):
        if known := [n for n, target in enumerate(case.targets) if not isnan(target)]:
            tastes.append(_read(case, example.features, skim, engine, known))
        if any(option.may_repair for option in case.options):
            read = _read(case, example.features, skim, engine, [])
            repairs += [read._replace(targets=[0.0] * len(read.targets))] * SOUND_REPEATS
    networks = {
        "skim_repair": skim,
        "skim_taste": train(natural_rows, taste_loss, TASTE),
        "repair": train(repairs, repair_loss, REPAIR),
        "taste": train(tastes, taste_loss, TASTE),
        "harmless": train(tastes, harm_loss, TASTE),
    }
    weights = {f"{it}.{name}": array for it in networks for name, array in networks[it].items()}
    save_network(FIX_RANKER, "ranker", weights, {})


def _skimmed(cases: list[Case], engine: Engine) -> list[Example]:
    return [Example(skimmed_features(it.passage, it.options, engine), it.targets) for it in cases]


def _read(case: Case, skimmed: Array, skim: Weights, engine: Engine, wanted: list[int]) -> Example:
    numbers = sorted({*wanted, *likeliest_repairs(case.options, skimmed, skim)})
    options = [case.options[n] for n in numbers]
    rows = read_features(case.passage, options, skimmed[numbers], engine.language_model)
    return Example(rows, [case.targets[n] for n in numbers])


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


def harm_loss(scores: Array, targets: Array) -> Array:
    """A weak edit is as harmless as a good one."""
    return taste_loss(scores, targets.ceil())
