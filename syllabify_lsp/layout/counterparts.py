"""Which stanzas of a song are sung to one tune, and which of their lines answer each other."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from syllabify_lsp.core import Tally
from syllabify_lsp.forms.poem import Counterpart, Section, Stanza
from syllabify_lsp.layout.song_labels import VERSE, Label
from syllabify_lsp.markup.lines import Line

Counted = tuple[Line, Tally]

_MOST_MISS = 2  # syllables that one pair of lines counts against an alignment
_SAME_WORDS = -3
_SKIP = 0.5  # to pass over a line, where more follow
_LONGEST_ALIGNED = 64  # lines; longer stanzas are paired from the top
_UNLIKE = 3  # syllables a line by which an unlabelled stanza differs, if it has another tune


class SungLine(NamedTuple):
    lead: Counted | None  # less its brackets; none for a backing line
    in_full: Counted | None = None  # if the lead could be singing what is in them
    is_english: bool = True


class SungStanza(NamedTuple):
    lines: list[SungLine]
    label: Label

    @property
    def leads(self) -> list[Counted]:
        return [line.lead for line in self.lines if line.lead]

    @property
    def counts(self) -> list[int]:
        return [tally.usual for _, tally in self.leads]

    @property
    def words(self) -> str:
        return " ".join([line.text for line, _ in self.leads]).lower()


class Matched(NamedTuple):
    stanzas: list[Stanza]
    sections: tuple[Section, ...]
    counterparts: tuple[Counterpart | None, ...]
    models: list[SungStanza]  # those that set a tune


def matched(stanzas: list[SungStanza], above: Sequence[SungStanza], *, exact: bool) -> Matched:
    stanzas = _with_choruses(_with_brackets_sung(stanzas, above))
    models = [*above, *[it for it in stanzas if it.label.is_original][:1]]
    sections: list[Section] = []
    counterparts: list[Counterpart | None] = []
    for stanza in stanzas:
        model = None if stanza.label.is_original else _model_for(stanza, models, exact)
        sections.append(Section(stanza.label.name, len(model.lines) if model else 0))
        if model:
            counterparts += _counterparts(stanza, model, may_grow=stanza is stanzas[-1])
        else:
            counterparts += [None] * len(stanza.lines)
            models.append(stanza)
    return Matched([it.leads for it in stanzas], tuple(sections), tuple(counterparts), models)


def shares_words(first: SungStanza, second: SungStanza) -> bool:
    ours, theirs = set(first.words.split()), set(second.words.split())
    return 3 * len(ours & theirs) >= min(len(ours), len(theirs))


def _with_brackets_sung(stanzas: list[SungStanza], above: Sequence[SungStanza]) -> list[SungStanza]:
    """Words in brackets are the lead's where only so does a stanza agree with others."""
    settled = []
    for stanza in stanzas:
        if any(line.in_full for line in stanza.lines):
            kinds = (stanza.label.kind, "")
            others = [
                it for it in (*above, *stanzas) if it is not stanza and it.label.kind in kinds
            ]
            in_full = [line._replace(lead=line.in_full or line.lead) for line in stanza.lines]
            ways = stanza, stanza._replace(lines=in_full)
            stanza = max(ways, key=lambda way: [_agreement(way, it) for it in others].count(True))
        if lines := [line for line in stanza.lines if line.lead]:
            settled.append(stanza._replace(lines=lines))
    return settled


def _agreement(first: SungStanza, second: SungStanza) -> bool:
    ours, theirs = first.leads, second.leads
    return len(ours) == len(theirs) and all(map(lambda a, b: not _miss(a, b), ours, theirs))


def _with_choruses(stanzas: list[SungStanza]) -> list[SungStanza]:
    """A later stanza that comes again word for word is a chorus, labelled or not."""
    words = [stanza.words for stanza in stanzas]
    times = Counter(it for it in words if it != words[0])
    return [
        stanza._replace(label=stanza.label._replace(kind=said))
        if times[said] > 1 and not (stanza.label.kind or stanza.label.is_original)
        else stanza
        for stanza, said in zip(stanzas, words, strict=True)
    ]


def _model_for(stanza: SungStanza, models: Sequence[SungStanza], exact: bool) -> SungStanza | None:
    """The latest original that will do, or else the first stanza of its kind."""
    kind, size = stanza.label.kind, len(stanza.lines)
    if kind != VERSE and (same := [it for it in models if it.words == stanza.words]):
        return same[0]
    for model in reversed(models):
        is_meant = stanza.label.name or abs(len(model.lines) - size) <= 1
        if model.label.is_original and (model.label.kind or VERSE) == (kind or VERSE) and is_meant:
            return model
    if kind and (same := [it for it in models if it.label.kind == kind]):
        return same[0]
    if kind not in ("", VERSE):
        return None
    verses = [it for it in models if it.label.kind in ("", VERSE)]
    if exact:
        return next((it for it in verses if len(it.lines) == size), None)
    spare = 1 if size > 2 else 0
    near = (it for it in verses if abs(len(it.lines) - size) <= spare and _is_like(stanza, it))
    return min(near, key=lambda it: len(it.lines) != size, default=None)


def _is_like(stanza: SungStanza, model: SungStanza) -> bool:
    ours, theirs = stanza.counts, model.counts
    return abs(sum(ours) / len(ours) - sum(theirs) / len(theirs)) < _UNLIKE


def _counterparts(
    stanza: SungStanza, model: SungStanza, *, may_grow: bool
) -> list[Counterpart | None]:
    ours, theirs = stanza.leads, model.leads
    if len(ours) > len(theirs):
        pairs = {our: their for their, our in enumerate(_aligned(theirs, ours, _SKIP))}
    else:
        # One half-typed line is no ground to think that the line above it was left out.
        pairs = dict(enumerate(_aligned(ours, theirs, _MOST_MISS + _SKIP if may_grow else _SKIP)))
    texts = tuple([line.text for line, _ in theirs])
    is_english = all(line.is_english for line in model.lines)
    return [
        Counterpart(texts, pairs[number], theirs[pairs[number]][1], model.label.name, is_english)
        if number in pairs
        else None
        for number in range(len(ours))
    ]


def _aligned(short: Sequence[Counted], long: Sequence[Counted], skip: float) -> list[int]:
    """For each line of the shorter stanza, its place in the longer."""
    spare = len(long) - len(short)
    if not spare or len(long) > _LONGEST_ALIGNED:
        return list(range(len(short)))
    # For each number of lines skipped so far: the least cost, and the places that give it.
    best: list[tuple[float, list[int]]] = [(skip * n, []) for n in range(spare + 1)]
    for number, line in enumerate(short):
        for skipped in range(1, spare + 1):
            cost, places = best[skipped - 1]
            best[skipped] = min(best[skipped], (cost + skip, places))
        best = [
            (cost + _miss(line, long[place], _SAME_WORDS), [*places, place])
            for place, (cost, places) in enumerate(best, number)
        ]
    return min(best)[1]


def _miss(first: Counted, second: Counted, same_words: int = 0) -> int:
    (ours, our_tally), (theirs, their_tally) = first, second
    if ours.text.lower() == theirs.text.lower():
        return same_words
    if our_tally.mask & their_tally.mask:
        return 0
    return min(abs(our_tally.usual - their_tally.usual), _MOST_MISS)
