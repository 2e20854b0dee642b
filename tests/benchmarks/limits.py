"""Outsize input, with 2 GB of address space and 10 seconds of processor time."""

import resource

from tests.benchmarks.timing import SYLLABIFY, run

DEEP = 20_000
CASES = {
    "A file of 100 MB": ("txt", lambda: "the old pond\n" * 7_700_000),
    "58 MB of Markdown with emphasis": ("md", lambda: "the *old* pond\n" * 3_900_000),
    "Two million empty JSON objects": ("json", lambda: "{}" * 2_000_000),
    "A table of 5,000 columns and 5,000 short rows": (
        "md",
        lambda: "|a" * 5_000 + "\n" + "|-" * 5_000 + "\na" * 5_000,
    ),
    "A word of a million letters": ("txt", lambda: "ab" * 500_000),
    "A number of 20,000 digits": ("txt", lambda: "7" * 20_000),
    "A line of 60,000 words with two readings each": ("txt", lambda: "fire " * 60_000),
    "Three lines of 19,000 such words": ("txt", lambda: ("fire " * 19_000 + "\n") * 3),
    "20,000 nested quotes": ("md", lambda: "> " * DEEP + "pond"),
    "20,000 nested brackets": ("md", lambda: "[ " * DEEP + "pond" + " ]" * DEEP),
    "20,000 nested brackets, in Org": ("org", lambda: "[[ " * DEEP + "pond"),
    "20,000 nested brackets, in JSON": ("json", lambda: "[" * DEEP + "]" * DEEP),
}


def _capped():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def measure(inputs):
    rows = [["Input", "Outcome", "Slowest of `check`, `count` and `scan`"]]
    for name, (extension, text) in CASES.items():
        path = inputs.write(f"outsize.{extension}", text())
        commands = (["check", "--form", "haiku", "--allow-empty"], ["count"], ["scan"])
        runs = [run([SYLLABIFY, *command, path], preexec_fn=_capped) for command in commands]
        assert all(it.status in (0, 1, 2) and "Error" not in it.said for it in runs), (name, runs)
        outcome = "refused" if runs[1].status == 2 else "read"
        rows.append([name, outcome, f"{max(it.seconds for it in runs):.2f} s"])
    return rows
