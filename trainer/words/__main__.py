"""Train and measure the word networks, or repeat the Syllabify post's study."""

import argparse
from pathlib import Path
from typing import get_args

from syllabify_lsp.core import RESOURCES, SyllabifyError
from trainer.paths import CHECKPOINTS, ROOT
from trainer.words import distil, evaluate, figures, post
from trainer.words.examples import development_examples, training_examples
from trainer.words.export import export
from trainer.words.sources import Part, counts
from trainer.words.train import Settings, train_pronouncer

FOLDER = CHECKPOINTS / "words"


def train(options: argparse.Namespace) -> None:
    settings = Settings(*(getattr(options, name) for name in Settings._fields))
    name = "-".join(map(str, settings))  # so that a run resumes only under its own settings
    examples, development = training_examples(settings.seed), development_examples()
    pronouncer = train_pronouncer(settings, examples, development, FOLDER / f"pronouncer-{name}.pt")
    export(pronouncer, "pronouncer", counts("development"), options.out)
    taught = distil.lessons(pronouncer, distil.lesson_words(examples))
    counter = distil.train_counter(taught, development, settings, FOLDER / f"counter-{name}.pt")
    export(counter, "counter", counts("development"), options.out)


def report(options: argparse.Namespace) -> None:
    print(*evaluate.report(options.part, options.weights), sep="\n")


def train_preset(options: argparse.Namespace) -> None:
    _print_run(options.preset, post.PRESETS[options.preset], options.epochs)


def ablate(options: argparse.Namespace) -> None:
    for (name, value), shape in post.variations().items():
        _print_run(f"{name} {value}", shape, options.epochs)


def _print_run(name: str, shape: post.Shape, epochs: float) -> None:
    run = post.train_classifier(shape, epochs, {p: counts(p) for p in get_args(Part)}, FOLDER)
    print(f"{name}: {run.accuracy:.2%}, {run.parameters:,} parameters, {run.cpu_seconds:.0f} CPU-s")


def draw(options: argparse.Namespace) -> None:
    preset = post.load_run(post.run_path(post.PRESETS["post"], options.epochs, FOLDER))
    ablation = {
        variation: post.load_run(post.run_path(shape, options.ablation_epochs, FOLDER))
        for variation, shape in post.variations().items()
    }
    study = figures.Study(preset, options.epochs, ablation, options.ablation_epochs)
    figures.draw_all(study, options.out)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m trainer.words", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: object, summary: str) -> argparse.ArgumentParser:
        defaults = argparse.ArgumentDefaultsHelpFormatter
        added = commands.add_parser(name, help=summary, formatter_class=defaults)
        added.set_defaults(run=run)
        return added

    option = command("train", train, "train and export the pronouncer and counter").add_argument
    option("--out", type=Path, default=Path(RESOURCES), help="the folder for the weights")
    for name, default in Settings()._asdict().items():
        option(f"--{name}", type=type(default), default=default, help="see docs/models.md")

    option = command("evaluate", report, "score the weights through the runtime").add_argument
    option("--part", choices=("held-out", "development"), default="held-out", help="which words")
    option("--weights", help="a pronouncer to score in place of the shipped networks")

    option = command("post", train_preset, "train the post's classifier").add_argument
    option("--preset", choices=post.PRESETS, default="post", help="its final or baseline shape")
    option("--epochs", type=float, default=30, help="passes over the training words")

    option = command("ablate", ablate, "vary the baseline's shape, one way at a time").add_argument
    option("--epochs", type=float, default=20, help="passes over the training words in each run")

    option = command("figures", draw, "draw the study's five figures").add_argument
    option("--epochs", type=float, default=30, help="of the finished `post` run")
    option("--ablation-epochs", type=float, default=20, help="of the finished `ablate` runs")
    option("--out", type=Path, default=ROOT / "docs/figures", help="the folder for the figures")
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
