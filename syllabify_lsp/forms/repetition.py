"""Where a poem fails to repeat what its form does: rhymes and refrains."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import islice, product
from typing import TYPE_CHECKING

from syllabify_lsp.core import Word
from syllabify_lsp.forms.form import UNRHYMED, Form
from syllabify_lsp.forms.schemes import OPEN, RhymeTest, filled_in, is_mostly_open
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.metre import FOOT, LONG_STANZA
from syllabify_lsp.speech.folding import plain_spelling, plain_words
from syllabify_lsp.speech.word_classes import is_function_word

if TYPE_CHECKING:
    from syllabify_lsp.prosody.fit import LineFit
    from syllabify_lsp.prosody.rhyme.rhymer import Rhymer

Words = tuple[Word, ...]
Fits = Callable[[], Sequence["LineFit | None"]]  # few poems need them
Stray = tuple[int, int]  # a line, and one that it should rhyme with

_LEAST_SHARED = 0.6  # of a refrain's words, or of its main ones
_FEWEST_MAIN_WORDS = 2
# Each suffix, and what it may have taken the place of.
_INFLECTIONS = {
    "s": ("",), "'s": ("",), "es": ("",), "ies": ("y",), "ves": ("f", "fe"), "ied": ("y",),
    "ed": ("", "e"), "'d": ("", "e"), "ing": ("", "e"), "eth": ("", "e"), "ly": ("",),
    "less": ("",), "ness": ("",), "ful": ("",),
}  # fmt: skip


def broken_rhymes(
    lines: Sequence[Line], words: Sequence[Words], form: Form, rhymer: "Rhymer", fits: Fits = tuple
) -> Iterator[Stray]:
    """A changed refrain is one fault, and not a broken rhyme as well.

    With the lines' `fits`, a short form wants its rhymes on the beat.
    """
    changed, fits = changed_refrains(lines, form), cache(fits)
    hears_beats = form.metre in FOOT and form.lines < LONG_STANZA and form.strictness != "loose"

    def is_off_beat(start: int, first: int, second: int) -> bool:
        first, second = start + first, start + second
        if not (hears_beats and rhymer.misses_stress(words[first], words[second]) and fits()):
            return False
        ours, theirs = fits()[first], fits()[second]
        return bool(ours and theirs and ours.ends_off_beat and theirs.ends_on_beat)

    for start in range(0, len(words), form.lines):
        own = words[start : start + form.lines]
        _, strays = best_scheme(own, form, rhymer, partial(is_off_beat, start))
        for number, partner in strays:
            if start + number not in changed:
                yield start + number, start + partner


def best_scheme(
    words: Sequence[Words], form: Form, rhymer: "Rhymer", is_off_beat: RhymeTest = lambda *_: False
) -> tuple[str, list[Stray]]:
    """The form's scheme that these lines come closest to, and the lines that break it."""

    @cache
    def rhymes(first: int, second: int) -> bool:
        passes = rhymer.passes(words[first], words[second], form.strictness)
        return passes and not (is_off_beat(first, second) or is_off_beat(second, first))

    @cache
    def is_true(first: int, second: int) -> bool:
        return rhymer.is_true(words[first], words[second])

    @cache
    def strays(group: tuple[int, ...]) -> list[Stray]:
        said = [index for index in group if words[index]]
        found = _strays(said, rhymes)
        if form.lines >= LONG_STANZA and form.strictness == "normal":
            # A long scheme is still heard through a fainter rhyme.
            found = [(a, b) for a, b in found if not rhymer.is_consonance(words[a], words[b])]
        if form.strictness == "strict":
            found += _same_words([it for it in said if it not in dict(found)], words, form)
        return found

    best: tuple[str, list[Stray]] = ("", [])
    for scheme in form.schemes:
        # Nearly anything comes close to such a scheme, so it is a last resort.
        is_last_resort = bool(best[0]) and is_mostly_open(scheme)
        if is_last_resort and len(words) < len(scheme):
            continue
        letters = filled_in(scheme, len(words), is_true, rhymes) if OPEN in scheme else scheme
        every = (stray for group in rhyme_groups(letters[: len(words)]) for stray in strays(group))
        found = list(islice(every, len(best[1]) or None))  # enough to show that it is no better
        if not found:
            return letters, found
        if not best[0] or len(found) * (2 if is_last_resort else 1) < len(best[1]):
            best = letters, found
    return best


def rhyme_groups(scheme: str) -> tuple[tuple[int, ...], ...]:
    groups: dict[str, list[int]] = {}
    for index, letter in enumerate(scheme):
        if letter != UNRHYMED:
            groups.setdefault(letter, []).append(index)
    return tuple(map(tuple, groups.values()))


def _strays(group: Sequence[int], rhymes: RhymeTest) -> list[Stray]:
    """The lines outside the largest set that rhyme. Of two that differ, the later is the stray."""
    chains: list[list[int]] = []
    for index in group:
        joined = [chain for chain in chains if any(rhymes(other, index) for other in chain)]
        chains = [chain for chain in chains if chain not in joined]
        chains.append([*sorted(other for chain in joined for other in chain), index])
    kept = max(sorted(chains), key=len, default=[])
    return [(index, kept[0]) for index in group if index not in kept]


def _same_words(group: Sequence[int], words: Sequence[Words], form: Form) -> Iterator[Stray]:
    """The lines that end in the word of an earlier one, and are no refrain."""
    repeats = {*form.rentrements, *(line for refrain in form.refrains for line in refrain[1:])}
    first_with: dict[str, int] = {}
    for index in group:
        first = first_with.setdefault(plain_spelling(words[index][-1].text), index)
        if first != index and index not in repeats:
            yield index, first


def changed_refrains(lines: Sequence[Line], form: Form) -> dict[int, int]:
    """Each line that fails to repeat an earlier one, and the number of that one."""
    changed = {}
    for model, *repeats in form.refrains:
        for start, repeat in product(range(0, len(lines), form.lines), repeats):
            number, first = start + repeat, start + model
            if number < len(lines) and not _is_repeat(lines[first].text, lines[number].text):
                changed[number] = first
    for start, repeat in product(range(0, len(lines), form.lines), form.rentrements):
        if start + repeat < len(lines) and not _is_opening(lines[start + repeat], lines[start]):
            changed[start + repeat] = start
    if changed and form.closes_ring:
        return _unless_ring_closes(changed, lines, form)
    return changed


def stems(word: str) -> set[str]:
    """The word in lower case, and what it may be an inflection of."""
    found = {word}
    for suffix, endings in _INFLECTIONS.items():
        stem = word.removesuffix(suffix)
        if stem != word and len(stem) > (1 if "'" in suffix else 2):
            found |= {stem + ending for ending in endings}
            if suffix in ("ed", "ing") and stem[-1] == stem[-2]:
                found.add(stem[:-1])
    return found


def _is_repeat(first: str, second: str) -> bool:
    return _are_alike(plain_words(first), plain_words(second))


def _is_opening(line: Line, first: Line) -> bool:
    words = plain_words(line.text)
    return _are_alike(words, plain_words(first.text)[: len(words)])


def _are_alike(first: Sequence[str], second: Sequence[str]) -> bool:
    ours, theirs = set(first), set(second)
    their_stems = {stem for word in theirs for stem in stems(word)}
    shared = {word for word in ours if not stems(word).isdisjoint(their_stems)}
    main, their_main = ({it for it in own if not is_function_word(it)} for own in (ours, theirs))
    if len(main) >= _FEWEST_MAIN_WORDS:
        keeps_main_words = len(main & shared) >= _LEAST_SHARED * max(len(main), len(their_main))
        if keeps_main_words or shared == ours:
            return True
    return len(shared) >= _LEAST_SHARED * max(len(ours), len(theirs))


def _unless_ring_closes(
    changed: dict[int, int], lines: Sequence[Line], form: Form
) -> dict[int, int]:
    """A last stanza that brings back the poem's first line may have its refrains in any order."""
    last = range(len(lines) - form.closes_ring, len(lines))

    def is_in_last(number: int) -> bool:
        return any(_is_repeat(lines[number].text, lines[at].text) for at in last)

    if last.start < 2 * form.closes_ring or not is_in_last(0):
        return changed
    return {
        line: model for line, model in changed.items() if not (line in last and is_in_last(model))
    }
