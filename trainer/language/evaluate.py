"""Measure suggested rhymes on poets that no model here has seen."""

import time
from collections.abc import Iterator, Sequence
from random import Random
from statistics import mean, quantiles

from syllabify_lsp.assist.completion import plan_completions
from syllabify_lsp.assist.rhyming.finder import find_rhymes
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.prosody.metre import MetricalLine
from syllabify_lsp.settings.values import Settings
from trainer.language import texts
from trainer.scoring import Options, share, table_head, table_row

COUPLETS = 600


def completion(options: Options) -> Iterator[str]:
    engine = Engine(Settings())
    rhymed = texts.rhymed_lines(texts.test_stanzas(), engine.prosody)
    pairs = [(above[-1], line) for above, back, line in rhymed if back == 1]
    couplets = Random(options.seed).sample(pairs, COUPLETS)
    pentameters = [couplet for couplet in couplets if _is_pentameter(couplet[0], engine)]
    yield table_head("Form declared", "Couplets", "First", "Among five", "p95")
    for form, sample in (None, couplets), ("couplet", couplets), ("heroic-couplet", pentameters):
        yield table_row(form or "none", len(sample), *_figures(sample, form, engine))
    missing = 0
    for couplet in couplets:
        partner, answer = (words[-1] for words in engine.phonemizer.read(couplet))
        listed = {it.word.lower() for it in find_rhymes(engine.rhyme_index, partner, near=True)}
        missing += answer.text.lower() not in listed
    yield f"\nThe poet's word is missing from `rhyme --near`: {share(missing, len(couplets))}"


def _is_pentameter(line: str, engine: Engine) -> bool:
    (fit,) = engine.prosody.fitter.fit([[MetricalLine(line, "iambic", 5)]])
    return fit is not None and fit.fault is None and fit.length >= 10


def _figures(couplets: Sequence[tuple[str, str]], form: str | None, engine: Engine) -> list[str]:
    first, among_five, times = [], [], []
    for above, line in couplets:
        last = engine.phonemizer.read([line])[0][-1]
        analysis = Analysis(engine, f"{above}\n{line[: last.start]}", "a.txt", form=form)
        start = time.process_time()
        offered = [it.text.lower() for it in plan_completions(analysis, 1, last.start)()]
        times.append(time.process_time() - start)
        first.append(last.text.lower() in offered[:1])
        among_five.append(last.text.lower() in offered[:5])
    slow = quantiles(times, n=20)[-1]
    return [f"{mean(first):.1%}", f"{mean(among_five):.1%}", f"{slow * 1000:.0f} ms"]
