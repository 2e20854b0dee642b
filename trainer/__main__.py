"""Rebuild the files in syllabify_lsp/resources, or measure Syllabify."""

import argparse
from collections.abc import Collection, Iterable
from pathlib import Path
from pkgutil import resolve_name

from syllabify_lsp.core import SyllabifyError
from trainer import build
from trainer.commands import Commands
from trainer.scoring import Options

# Named, not imported, since torch takes seconds to load.
PARTS = {
    "haiku": "trainer.evaluate:haiku",
    "forms": "trainer.evaluate:forms",
    "auto": "trainer.evaluate:auto",
    "hints": "trainer.evaluate:hints",
    "fixes": "trainer.evaluate:fixes",
    "british": "trainer.accents.evaluate:british",
    "completion": "trainer.language.evaluate:completion",
    "splits": "trainer.words.evaluate:splits",
    "words": "trainer.words.evaluate:networks",
    "homographs": "trainer.tagger.evaluate:homographs",
    "stress": "trainer.stress.evaluate:stress",
    "beats": "trainer.stress.evaluate:beats",
    "metre": "trainer.stress.evaluate:metre",
    "rhythm": "trainer.stress.rhythm:rhythm",
    "stumbles": "trainer.stress.stumbles:stumbles",
    "rhyme": "trainer.rhyme.evaluate:schemes",
    "rap": "trainer.rhyme.evaluate:rap",
    "tunes": "trainer.tunes:tunes",
    "rhyme-tuning": "trainer.rhyme.train:validate",
}


def _require_known(names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise SyllabifyError(f"{name}: choose from {', '.join(known)}")


def rebuild(arguments: argparse.Namespace) -> None:
    _require_known(arguments.names, build.TARGETS)
    if arguments.record:
        for name in arguments.names:
            build.record(name)
    elif not arguments.dry_run:
        build.build(arguments.names)
    for name in build.TARGETS:
        if changes := build.changes(name):
            print(f"{name} is stale; these have changed: {', '.join(changes)}")


def evaluate(arguments: argparse.Namespace) -> None:
    _require_known(arguments.names, PARTS)
    for folder in arguments.docs:
        if not folder.is_dir():
            raise SyllabifyError(f"{folder}: no such folder")
    options = Options(arguments.seed, arguments.show, arguments.docs)
    for part in arguments.names or PARTS:
        print(f"## {part}\n")
        for line in resolve_name(PARTS[part])(options):
            print(line, flush=True)
        print()


def main() -> None:
    commands = Commands("trainer", __doc__)

    command = commands.add("build", rebuild, "rebuild derived files, and update the manifest")
    targets = f"{', '.join(build.TARGETS)}; with none, those after the first that are stale"
    command.add_argument("names", nargs="*", metavar="TARGET", help=targets)
    option = command.add_mutually_exclusive_group().add_argument
    option("--dry-run", action="store_true", help="only list what is stale")
    option("--record", action="store_true", help="only note that the named ones are up to date")

    option = commands.add("evaluate", evaluate, "print the docs' accuracy figures").add_argument
    option("names", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; with none, all")
    option("--seed", type=int, default=0, help="for folds, samples and broken sonnets")
    option("--show", type=int, default=0, metavar="N", help="list N rejected haiku, or N fixes")
    option("--docs", type=Path, nargs="+", default=[], metavar="FOLDER", help="prose for `hints`")
    commands.run()


if __name__ == "__main__":
    main()
