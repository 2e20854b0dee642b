"""Repeat the published studies of counting syllables and of predicting stress."""

import argparse
from pathlib import Path
from typing import get_args

from syllabify_lsp.core import SyllabifyError
from trainer.loop import run_interleaved
from trainer.paths import CHECKPOINTS, ROOT
from trainer.replications import classifier, figures, stress_crf
from trainer.scoring import FOLDS
from trainer.stress.learning import use_one_thread
from trainer.words.sources import Part, counts

FOLDER = CHECKPOINTS / "words"


def train_preset(options: argparse.Namespace) -> None:
    _train_classifiers({options.preset: classifier.PRESETS[options.preset]}, options.epochs)


def ablate(options: argparse.Namespace) -> None:
    shapes = {f"{name} {value}": shape for (name, value), shape in classifier.variations().items()}
    _train_classifiers(shapes, options.epochs)


def _train_classifiers(shapes: dict[str, classifier.Shape], epochs: float) -> None:
    parts = {part: counts(part) for part in get_args(Part)}
    distinct = list(dict.fromkeys(shapes.values()))
    runs = run_interleaved(classifier.train_classifier(s, epochs, parts, FOLDER) for s in distinct)
    for name, shape in shapes.items():
        run = runs[distinct.index(shape)]
        print(f"{name}: {run.accuracy:.2%}, {run.parameters:,} parameters")


def draw(options: argparse.Namespace) -> None:
    def load(shape: classifier.Shape, epochs: float) -> classifier.Run:
        return classifier.load_run(classifier.run_path(shape, epochs, FOLDER))

    preset = load(classifier.PRESETS["post"], options.epochs)
    shapes = classifier.variations()
    ablation = {name: load(shape, options.ablation_epochs) for name, shape in shapes.items()}
    study = figures.Study(preset, options.epochs, ablation, options.ablation_epochs)
    figures.draw_all(study, options.out)


def stress(options: argparse.Namespace) -> None:
    use_one_thread()
    presets = stress_crf.PRESETS[-1:] if options.full_only else stress_crf.PRESETS
    for row in stress_crf.rows(presets, options.epochs, options.folds, options.seed):
        print(row, flush=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m trainer.replications", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: object, summary: str) -> argparse.ArgumentParser:
        defaults = argparse.ArgumentDefaultsHelpFormatter
        added = commands.add_parser(name, help=summary, formatter_class=defaults)
        added.set_defaults(run=run)
        return added

    option = command("classifier", train_preset, "train hipml's syllable classifier").add_argument
    option("--preset", choices=classifier.PRESETS, default="post", help="final or baseline shape")
    option("--epochs", type=float, default=30, help="passes over the training words")

    option = command("ablate", ablate, "vary the baseline's shape, one way at a time").add_argument
    option("--epochs", type=float, default=20, help="passes over the training words in each run")

    option = command("figures", draw, "draw the classifier's five figures").add_argument
    option("--epochs", type=float, default=30, help="of the finished `classifier` run")
    option("--ablation-epochs", type=float, default=20, help="of the finished `ablate` runs")
    option("--out", type=Path, default=ROOT / "docs/figures", help="the folder for the figures")

    option = command("stress", stress, "train Plantinga's models, for Tables 1 to 3").add_argument
    option("--epochs", type=int, default=stress_crf.EPOCHS, help="passes over the training lines")
    option("--folds", type=int, default=FOLDS, help="how many of the ten to run")
    option("--full-only", action="store_true", help="only the last row of Table 3")
    option("--seed", type=int, default=0, help="for the folds and the first weights")
    return parser


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    try:
        options.run(options)
    except FileNotFoundError as error:
        parser.exit(2, f"{error.filename}: missing; docs/models.md gives the command for it\n")
    except SyllabifyError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
