"""`python -m trainer.rhyme COMMAND`."""

import argparse

from syllabify_lsp.prosody.rhyme.score import load_weights
from trainer.rhyme import corpus, evaluate, index

COMMANDS = {
    "train": "fit the shipped weights on the training and tuning poets",
    "validate": "fit on the training poets alone, and score the tuning poets",
    "evaluate": "score the shipped weights on the test poets, blank verse, sonnets and limericks",
    "index": "build the index that the rhyme finder searches",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m trainer.rhyme")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, job in COMMANDS.items():
        commands.add_parser(name, help=job)
    command = parser.parse_args().command
    if command == "index":
        index.build()
    elif command == "evaluate":
        evaluate.report_speed()
        evaluate.report_schemes(corpus.TEST_POETS, load_weights())
        evaluate.report_chance_rhymes()
        evaluate.report_rule("Sonnets", corpus.sonnets())
        evaluate.report_rule("Limericks", corpus.limericks())
    else:
        from trainer.rhyme import train  # torch takes seconds to import

        if command == "train":
            train.build()
        else:
            evaluate.report_schemes(corpus.TUNING_POETS, train.train(corpus.TRAINING_POETS))


if __name__ == "__main__":
    main()
