"""Train and measure the word networks."""

import argparse
from pathlib import Path

from syllabify_lsp.core import RESOURCES, SyllabifyError
from trainer import build
from trainer.words import evaluate, export
from trainer.words.recipe import RECIPES, USUAL

_SETTINGS = ("steps", "width", "layers", "memory", "dropout", "letters", "seed")


def train(options: argparse.Namespace) -> None:
    recipe = RECIPES[options.recipe]
    chosen = {name: value for name, value in vars(options).items() if name in _SETTINGS}
    recipe = recipe._replace(pronouncer=recipe.pronouncer._replace(**chosen))
    export.build(recipe, options.out)
    if options.out.resolve() == Path(RESOURCES).resolve():
        build.record("word-networks")
        build.build(["oov-counts", "fast-path"])


def report(options: argparse.Namespace) -> None:
    print(*evaluate.report(options.part, options.weights), sep="\n")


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
    option("--recipe", choices=RECIPES, default=USUAL, help="`taught` needs a graphics card")
    for name in _SETTINGS:
        kind = float if name == "dropout" else int
        option(f"--{name}", type=kind, default=argparse.SUPPRESS, help="see docs/models.md")

    option = command("evaluate", report, "score the weights through the runtime").add_argument
    option("--part", choices=("held-out", "development"), default="held-out", help="which words")
    option("--weights", help="a pronouncer to score in place of the shipped networks")

    return parser


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    try:
        options.run(options)
    except (SyllabifyError, OSError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
