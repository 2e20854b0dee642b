"""Forms whose rhymes, refrains or end words pass from each stanza to the next."""

from collections.abc import Iterable, Iterator, Sequence

from syllabify_lsp.forms.form import FIRST_SPARE_LETTER, UNRHYMED, Chain, Form


def stanza_sizes(sizes: Sequence[int], form: Form) -> Sequence[int]:
    """Breaks say nothing of the stanzas where there are none, or there is one after each line."""
    return sizes if max(sizes) > 1 or form.lines == 1 else [sum(sizes)]


def wrong_stanza(sizes: Sequence[int], form: Form, chain: Chain) -> int | None:
    """The index of the first stanza that has too many lines, or too few."""
    *body, last = stanza_sizes(sizes, form)
    for index, size in enumerate(body):
        if size % form.lines:
            return index
    if last % form.lines in (0, *map(len, chain.closings)):
        return None
    return len(sizes) - 1


def is_complete(sizes: Sequence[int], form: Form, chain: Chain) -> bool:
    enough = sum(sizes) >= chain.least_stanzas * form.lines
    return enough and wrong_stanza(sizes, form, chain) is None


def written_out(form: Form, size: int, *, unfinished: bool) -> Form:
    """A chain as a form of fixed length, for a poem that has `size` lines, or has them so far."""
    if (chain := form.chain) is None:
        return form
    stanzas, left = divmod(size, form.lines)
    closing = next((it for it in chain.closings if len(it) == left), "")
    if unfinished:
        stanzas, closing = stanzas + 1, ""
    lines = stanzas * form.lines + len(closing)
    scheme = "".join(_letters(chain.scheme, stanzas, closing))
    # A refrain may itself be handed on, and then each line repeats the last one to have had it.
    refrains = [
        tuple(start + line for line in group if start + line < lines)
        for start in range(0, lines, form.lines)
        for group in chain.refrains
    ]
    return form.resized(lines)._replace(
        chain=None,
        repeat=False,
        schemes=(scheme,) if scheme else (),
        refrains=tuple(group for group in refrains if len(group) > 1),
        end_words="".join(_letters(chain.end_words, stanzas, UNRHYMED * len(closing))),
        closes_ring=form.lines,
        stanzas=(),
    )


def _letters(pair: str, stanzas: int, closing: str) -> Iterator[str]:
    """Each stanza is to the one before as the second of `pair` is to the first."""
    if not pair:
        return
    first, second = pair[: len(pair) // 2], pair[len(pair) // 2 :]
    fresh = map(chr, range(FIRST_SPARE_LETTER, 0x110000))

    def after(before: Iterable[tuple[str, str]], pattern: str) -> list[str]:
        letters = {**dict(before), UNRHYMED: UNRHYMED}
        for letter in pattern:
            if letter not in letters:
                letters[letter] = next(fresh)
        return [letters[letter] for letter in pattern]

    stanza = after((), first)
    for _ in range(stanzas - 1):
        yield from stanza
        stanza = after(zip(first, stanza, strict=True), second)
    yield from stanza
    yield from after(zip(second, stanza, strict=True), closing)
