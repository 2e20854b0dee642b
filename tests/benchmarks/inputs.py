"""Real verse at each size, drawn afresh from the corpora for each seed."""

import re
from functools import cached_property
from itertools import cycle, islice
from random import Random

from trainer import corpora
from trainer.paths import CORPORA, ROOT

ONE_HAIKU = ROOT / "examples" / "wrong.haiku"
SONNET_BOOK = CORPORA / corpora.SONNETS
CLOUD_HAIKU = CORPORA / corpora.CLOUD_HAIKU


class Inputs:
    def __init__(self, folder, seed):
        if not CORPORA.exists():
            raise SystemExit("The benchmarks need the corpora: python data/prepare.py")
        self.folder = folder
        self.random = Random(seed)

    @cached_property
    def books(self):
        return corpora.books([*corpora.METRICAL_BOOKS, *corpora.FREE_VERSE_BOOKS.values()])

    @cached_property
    def verse(self):
        """Distinct lines, in no order."""
        lines = (line.strip() for book in self.books for line in book.split("\n"))
        distinct = [line for line in dict.fromkeys(lines) if re.search("[a-z]", line)]
        return self.random.sample(distinct, len(distinct))

    def verse_file(self, lines):
        return self.write(f"verse-{lines}.txt", "\n".join(islice(cycle(self.verse), lines)) + "\n")

    def haiku(self, lines):
        """Forum haiku in Markdown, with a heading to every ten. About one in six is wrong."""
        poems = [poem for poem in corpora.forum_haiku() if len(poem) == 3]
        self.random.shuffle(poems)
        rows = ["---", "form: haiku", "---"]
        for number, poem in enumerate(cycle(poems)):
            rows += [f"## Week {number // 10 + 1}", ""] * (number % 10 == 0)
            rows += [*poem, ""]
            if len(rows) >= lines:
                break
        return "\n".join(rows)

    def sonnets(self, lines):
        poems = corpora.sonnets()
        rows = ["<!-- syllabify: form=sonnet -->"]
        for number, poem in enumerate(islice(cycle(poems), lines // 17 + 1), 1):
            rows += [f"## {number}", "", *poem, ""]
        return "\n".join(rows)

    def unbroken(self, lines):
        """One stanza, the worst case for an edit."""
        return "\n".join(line for line in self.verse[:lines] if line[0].isalpha())

    def new_word(self):
        return "".join(
            self.random.choice("bdfglmnprstvz") + self.random.choice("aeiou") for _ in "abc"
        )

    def write(self, name, text):
        (self.folder / name).write_text(text, "utf-8")
        return self.folder / name
