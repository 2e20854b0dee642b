"""Time every feature through each interface, beside its peer: python -m tests.benchmarks [PART…]"""

import argparse
import compileall
import gc
import tempfile
from pathlib import Path

import syllabify_lsp
from tests.benchmarks import commands, keys, limits, python, server, soak
from tests.benchmarks.inputs import Inputs

PARTS = {
    "commands": commands.measure,
    "python": python.measure,
    "server": server.measure,
    "keys": keys.measure,
    "growth": commands.measure_growth,
    "limits": limits.measure,
    "soak": soak.measure,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--seed", type=int, default=0, help="chooses other lines and edits")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    compileall.compile_dir(Path(syllabify_lsp.__file__).parent, quiet=1)  # as pip would
    gc.disable()  # or this process's pauses would be timed as the server's
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(Path(folder), options.seed)
        for part in options.parts or PARTS:
            heading, *rows = PARTS[part](inputs)
            print(f"\n{part}\n")
            for row in (heading, ["---"] * len(heading), *rows):
                print("|", " | ".join(row), "|", flush=True)


main()
