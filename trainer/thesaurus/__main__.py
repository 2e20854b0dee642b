"""`python -m trainer.thesaurus COMMAND`."""

import argparse

from trainer.thesaurus import build, evaluate


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m trainer.thesaurus")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("build", help="compile the thesaurus from WordNet and our own lists")
    measure = commands.add_parser("evaluate", help="offer fixes for broken and miscounted haiku")
    measure.add_argument("--show", type=int, default=0, metavar="N", help="print N first fixes")
    options = parser.parse_args()
    if options.command == "build":
        build.build()
        return
    poems = evaluate.forum_haiku(1)
    evaluate.report("Broken haiku", list(evaluate.broken_lines(poems)), options.show)
    evaluate.report("Miscounted haiku", list(evaluate.miscounted_lines(poems)), options.show)


if __name__ == "__main__":
    main()
