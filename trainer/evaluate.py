"""Measure what a user sees: findings, counts and quick fixes. Each part yields lines to print."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from statistics import mean, quantiles
from time import process_time

from syllabify_lsp import count
from syllabify_lsp.assist.actions import plan_actions
from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.settings.values import Settings
from trainer import corpora, perturb
from trainer.corpora import Poem
from trainer.fixes.examples import slips
from trainer.perturb import HAIKU, Broken, broken_rules, count_caught
from trainer.scoring import HALVES, Options, share, share_true, table_head, table_row
from trainer.words.sources import counts

TRIALS = 5  # of each way to break a sonnet or a limerick
BROKEN_LINES = 2000  # that are given fixes
RULES = ("line-count", "metre", "rhyme")


def _forum_half(held_out: bool) -> list[Poem]:
    return [poem for poem in corpora.forum_haiku() if corpora.is_held_out(poem) == held_out]


def _dictionary() -> dict[str, int]:
    return counts("train", "development", "held-out")


def haiku(options: Options) -> Iterator[str]:
    yield table_head("Part", "Haiku that pass", "Broken ones caught")
    totals = []
    for name, held_out in HALVES.items():
        poems = _forum_half(held_out)
        rejected = [poem for poem in poems if broken_rules(poem, "haiku")]
        broken = list(perturb.broken_haiku(poems, _dictionary()))
        row = len(poems) - len(rejected), len(poems), count_caught(broken, "haiku"), len(broken)
        totals.append(row)
        yield _haiku_row(name, *row)
        if not held_out:
            for poem in rejected[: options.show]:
                yield " / ".join(f"{line.text} {line.possible}" for line in count("\n".join(poem)))
    yield _haiku_row("All", *map(sum, zip(*totals, strict=True)))


def _haiku_row(name: str, passed: int, poems: int, caught: int, broken: int) -> str:
    return table_row(name, share(passed, poems), share(caught, broken))


def forms(options: Options) -> Iterator[str]:
    changes = [f"{change} caught" for change in ("Added word", "Swapped rhyme", "Swapped stress")]
    yield table_head("Poems", *(f"Pass `{rule}`" for rule in RULES), "Pass all", *changes)
    for form, poems in ("sonnet", corpora.sonnets()), ("limerick", corpora.limericks()):
        faults = [broken_rules(poem, form) for poem in poems]
        sound = [poem for poem, rules in zip(poems, faults, strict=True) if not rules]
        shares = [mean(rule not in rules for rules in faults) for rule in RULES]
        shares.append(len(sound) / len(poems))
        words, rng = perturb.vocabulary(poems), Random(options.seed)
        for change in perturb.lengthened, perturb.unrhymed, perturb.misstressed:
            broken = [change(poem, words, rng) for poem in sound * TRIALS]
            broken = [each for each in broken if each.poem not in sound]
            shares.append(count_caught(broken, form) / len(broken))
        yield table_row(f"{len(poems)} {form}s", *(f"{each:.1%}" for each in shares))


def auto(options: Options) -> Iterator[str]:
    """With no form declared."""
    yield table_head("Part", "Broken haiku caught", "False alarms on notes")
    for part in "development", "held-out":
        broken = list(perturb.broken_haiku(_forum_half(part == "held-out"), _dictionary()))
        notes = corpora.notes(part)
        alarms = sum(bool(broken_rules(note, None)) for note in notes)
        caught = count_caught(broken, None)
        yield table_row(part, share(caught, len(broken)), share(alarms, len(notes)))


def hints(options: Options) -> Iterator[str]:
    """Verse should have counts though it declares no form, and documentation should not."""
    verse = {
        "Forum haiku, held-out half": _forum_half(True),
        "Cloud haiku": corpora.cloud_haiku(),
        "Sonnets": corpora.sonnets(),
        "Limericks": corpora.limericks(),
    }
    for title, number in corpora.FREE_VERSE_BOOKS.items():
        verse[title] = _printed_poems(corpora.book(number))
    yield table_head("Text", "Lines with a count")
    for title, poems in verse.items():
        yield table_row(title, hinted_share(map("\n".join, poems), "untitled.md"))
    for folder in options.docs:
        for suffix in ".md", ".rst", ".txt":
            files = filter(Path.is_file, sorted(folder.rglob(f"*{suffix}")))
            texts = (file.read_text("utf-8", "replace") for file in files)
            yield table_row(f"`{suffix}` under {folder}", hinted_share(texts, "untitled" + suffix))


def _printed_poems(book: str) -> list[Poem]:
    """What stands between wide gaps, less its title, and less the book's front and back matter."""
    body = book[len(book) // 10 : -len(book) // 10]
    poems = [re.sub(r"^\n*.*\n\n", "", poem) for poem in re.split(r"\n{3,}", body)]
    return [re.sub(r"(?m)^  ", "", poem).splitlines() for poem in poems if poem.count("\n") > 2]


def hinted_share(texts: Iterable[str], path: str) -> str:
    """Of the lines with words, those that get a count when each text is a file by itself."""
    engine = Engine(Settings())
    hinted = worded = 0
    for text in texts:
        analysis = Analysis(engine, text, path)
        rows = {row for row, line in enumerate(analysis.source) if re.search("[A-Za-z]", line)}
        shown = {row for row, *_ in Hinter(analysis).hints(0, len(analysis.source))}
        hinted += len(rows & shown)
        worded += len(rows)
    return share(hinted, worded)


def fixes(options: Options) -> Iterator[str]:
    """What an editor offers first, on the held-out half of the forum haiku and on natural slips."""
    poems, dictionary, engine = _forum_half(True), _dictionary(), Engine(Settings())
    # Each poem as the broken ones are written, so that a fix can be compared with it.
    plain = ([" ".join(perturb.plain_words(line)) for line in poem] for poem in poems)
    sound = [poem for poem in plain if perturb.dictionary_counts(poem, dictionary) == HAIKU]
    broken = list(perturb.broken_haiku(sound, dictionary))
    restored: dict[str, list[bool]] = {"Lost a word": [], "Gained a stray word": []}
    whole = {(*poem[:row], *poem[row + 1 :]): poem[row] for poem in sound for row in range(3)}
    for poem, row in Random(options.seed).sample(broken, min(BROKEN_LINES, len(broken))):
        line = whole[*poem[:row], *poem[row + 1 :]]
        kind = "Lost a word" if len(poem[row]) < len(line) else "Gained a stray word"
        restored[kind].append(_first_fix(Broken(poem, row), "haiku", engine) == line)
    yield table_head("A haiku line that", "The first fix restores it")
    for kind, results in restored.items():
        yield table_row(kind, share_true(results))

    seconds = []
    for form, poem, row in slips("slips-held-out.tsv"):
        start = process_time()
        fixed = _first_fix(Broken(poem, row), form, engine)
        seconds.append(process_time() - start)
        if len(seconds) <= options.show:
            yield f"{poem[row]}  ->  {fixed or '(no fix)'}"
    yield f"Natural slips, 95th percentile: {quantiles(seconds, n=20)[-1] * 1000:.0f} ms"


def _first_fix(broken: Broken, form: str, engine: Engine) -> str | None:
    """The faulty line, once the first action that changes the poem's words is taken."""
    poem, row = broken
    analysis = Analysis(engine, "\n".join(poem), "poem.txt", form=form)
    for action in plan_actions(analysis, (row, 0), (row, 0), asked=False)():
        if action.edits and not action.title.startswith(("Ignore", "Declare")):
            rows = list(poem)
            for (at, start, end), text in sorted(action.edits, reverse=True):
                rows[at] = rows[at][:start] + text + rows[at][end:]
            return rows[row]
    return None
