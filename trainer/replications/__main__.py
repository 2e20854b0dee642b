"""Repeat the published studies of counting syllables and of predicting stress."""

import argparse
from pathlib import Path
from typing import get_args

from trainer.commands import Commands
from trainer.loop import run_interleaved
from trainer.paths import ROOT
from trainer.replications import classifier, figures, stress_crf
from trainer.scoring import FOLDS
from trainer.stress.labelled import paper_lines
from trainer.stress.learning import use_one_thread
from trainer.words.sources import Part, counts


def train_preset(options: argparse.Namespace) -> None:
    _train_classifiers({options.preset: classifier.PRESETS[options.preset]}, options.epochs)


def ablate(options: argparse.Namespace) -> None:
    shapes = {f"{name} {value}": shape for (name, value), shape in classifier.variations().items()}
    _train_classifiers(shapes, options.epochs)


def _train_classifiers(shapes: dict[str, classifier.Shape], epochs: float) -> None:
    parts = {part: counts(part) for part in get_args(Part)}
    distinct = list(dict.fromkeys(shapes.values()))
    runs = run_interleaved(classifier.train_classifier(s, epochs, parts) for s in distinct)
    for name, shape in shapes.items():
        run = runs[distinct.index(shape)]
        print(f"{name}: {run.accuracy:.2%}, {run.parameters:,} parameters")


def draw(options: argparse.Namespace) -> None:
    figures.draw_all(options.epochs, options.ablation_epochs, options.out)


def stress(options: argparse.Namespace) -> None:
    use_one_thread()
    presets = stress_crf.PRESETS[-1:] if options.full_only else stress_crf.PRESETS
    lines = paper_lines()
    for preset in presets:
        score = stress_crf.cross_validate(
            preset, lines, options.epochs, options.folds, options.seed
        )
        title = f"{preset.hidden:12}  {' + '.join(preset.inputs):41}"
        print(f"{title}  {score}  (paper: {preset.published})", flush=True)


def main() -> None:
    commands = Commands("trainer.replications", __doc__)

    option = commands.add("classifier", train_preset, "train hipml's classifier").add_argument
    option("--preset", choices=classifier.PRESETS, default="post", help="final or baseline shape")
    option("--epochs", type=float, default=30, help="passes over the training words")

    option = commands.add("ablate", ablate, "vary its shape, one way at a time").add_argument
    option("--epochs", type=float, default=20, help="passes over the training words in each run")

    option = commands.add("figures", draw, "draw the classifier's five figures").add_argument
    option("--epochs", type=float, default=30, help="of the finished `classifier` run")
    option("--ablation-epochs", type=float, default=20, help="of the finished `ablate` runs")
    option("--out", type=Path, default=ROOT / "docs/figures", help="the folder for the figures")

    option = commands.add("stress", stress, "train Plantinga's stress models").add_argument
    option("--epochs", type=int, default=stress_crf.EPOCHS, help="passes over the training lines")
    option("--folds", type=int, default=FOLDS, help="how many of the ten to run")
    option("--full-only", action="store_true", help="only the last row of Table 3")
    option("--seed", type=int, default=0, help="for the folds and the first weights")
    commands.run()


if __name__ == "__main__":
    main()
