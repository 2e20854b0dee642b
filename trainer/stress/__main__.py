"""`python -m trainer.stress COMMAND`."""

import argparse

import torch

from syllabify_lsp.prosody.scansion.stress import TAGGER, load_tagger
from trainer.paths import CORPORA
from trainer.replications import stress_crf
from trainer.scoring import FOLDS
from trainer.stress import figures, train


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m trainer.stress")
    parser.add_argument("--seed", type=int, default=0)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("train", help="train the shipped tagger, and write its weights")
    evaluate = commands.add_parser("evaluate", help="measure the shipped tagger and the metre rule")
    evaluate.add_argument("--only", choices=figures.REPORTS, action="append")
    tables = commands.add_parser("paper", help="train the paper's models for its Tables 1 to 3")
    tables.add_argument("--epochs", type=int, default=stress_crf.EPOCHS)
    tables.add_argument("--folds", type=int, default=FOLDS, help="how many of the ten to run")
    tables.add_argument("--full-only", action="store_true", help="only the last row of Table 3")
    options = parser.parse_args()
    torch.set_num_threads(1)  # these networks are too small to gain from more
    torch.set_flush_denormal(True)
    if options.command == "train":
        train.save(train.train(CORPORA, options.seed), TAGGER)
    elif options.command == "evaluate":
        for name in options.only or figures.REPORTS:
            for row in figures.REPORTS[name](load_tagger(), CORPORA, options.seed):
                print(row, flush=True)
    else:
        presets = stress_crf.PRESETS[-1:] if options.full_only else stress_crf.PRESETS
        for row in stress_crf.rows(CORPORA, presets, options.epochs, options.folds, options.seed):
            print(row, flush=True)


if __name__ == "__main__":
    main()
