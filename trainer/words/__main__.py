"""Train and measure the word networks."""

import argparse
from pathlib import Path

from syllabify_lsp.core import RESOURCES
from trainer import build
from trainer.commands import Commands
from trainer.words import evaluate
from trainer.words.recipe import RECIPES, USUAL, build_networks

_SETTINGS = ("steps", "width", "layers", "memory", "dropout", "letters", "seed")


def train(options: argparse.Namespace) -> None:
    recipe = RECIPES[options.recipe]
    chosen = {name: value for name, value in vars(options).items() if name in _SETTINGS}
    recipe = recipe._replace(pronouncer=recipe.pronouncer._replace(**chosen))
    build_networks(recipe, options.out)
    if options.out.resolve() == Path(RESOURCES).resolve():
        build.record("word-networks")
        build.build(["oov-counts", "fast-path"])


def report(options: argparse.Namespace) -> None:
    print(*evaluate.report(options.part, options.weights), sep="\n")


def main() -> None:
    commands = Commands("trainer.words", __doc__)

    option = commands.add("train", train, "train the pronouncer and the counter").add_argument
    option("--out", type=Path, default=Path(RESOURCES), help="the folder for the weights")
    option("--recipe", choices=RECIPES, default=USUAL, help="`taught` needs a graphics card")
    for name in _SETTINGS:
        kind = float if name == "dropout" else int
        option(f"--{name}", type=kind, default=argparse.SUPPRESS, help="see docs/models.md")

    option = commands.add("evaluate", report, "score weights through the runtime").add_argument
    option("--part", choices=("held-out", "development"), default="held-out", help="which words")
    option("--weights", help="a pronouncer to score in place of the shipped networks")

    commands.run()


if __name__ == "__main__":
    main()
