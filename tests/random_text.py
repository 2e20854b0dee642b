"""Seeded documents and edits, made of the pieces that are hardest to follow."""

from tests.poems import GOOD, LIMERICK, OTHER, SONNET, WRONG

_VERSE = [GOOD, OTHER, WRONG, LIMERICK, *GOOD.split("\n"), SONNET[:170], WRONG.replace("\n", " / ")]
_MARKUP = [
    "# Title", "## Verse 2", " (5)",
    "* Title", "---", "```", "```haiku", "<!--", "-->", "> ", "- ", "1. ", "    ", "*",
    "<br>", "&amp;", "[a](b)", "[^1]", "[^1]: ", "| a | b |\n|---|---|", "===", "<div>",
    "#+begin_verse", "#+end_verse", ":PROPERTIES:", ":END:",
    "#+form: tanka", "form: haiku", "-- A. Writer", "Chorus:",
    *(
        f"{opening}syllabify: {directive}{closing}"
        for opening, closing in [("# ", ""), ("<!-- ", " -->")]
        for directive in [
            "form=haiku", "form=free", "form=auto", "form=couplet", "form=sonnet", "form=lyrics",
            "ignore", "form=oops",
        ]
    ),
]  # fmt: skip
_TYPED = [
    "a",
    " ",
    "\n",
    "\n",
    "\n\n",
    "fire ",
    " the",
    "😀",
    "é",
    "\f",
    "\u2028",
    "日本",
    "42",
    "",
]


def random_document(random, pieces):
    chosen = (random.choice(_VERSE if random.random() < 0.75 else _MARKUP) for _ in range(pieces))
    return "".join(piece + random.choice(["\n", "\n\n", "\n\n", "\n\n\n"]) for piece in chosen)


def random_edit(random, rows):
    """A start, an end and a text. Columns count code points."""
    first = random.randrange(len(rows))
    last = min(first + random.choice([0, 0, 0, 0, 1, 1, 2, 6]), len(rows) - 1)

    def column(row):
        return random.choice([0, len(rows[row]), random.randint(0, len(rows[row]))])

    start, end = sorted([(first, column(first)), (last, column(last))])
    text = random.choice(random.choice([_TYPED, _TYPED, _MARKUP, _VERSE]))
    return start, end, text + "\n" * random.choice([0, 0, 1, 2]) * (len(text) > 6)


def apply_edit(rows, start, end, text):
    """The rows that take the place of those from the start's to the end's."""
    return (rows[start[0]][: start[1]] + text + rows[end[0]][end[1] :]).split("\n")
