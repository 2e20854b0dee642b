"""Naming the form of a poem that declares none."""

from collections.abc import Iterable, Sequence
from itertools import cycle, filterfalse, pairwise

from syllabify_lsp.forms.end_words import before_endings, changed_endings
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.repetition import Words, broken_rhymes, changed_refrains
from syllabify_lsp.forms.schemes import is_mostly_open
from syllabify_lsp.forms.targets import is_whole, line_fits, with_places
from syllabify_lsp.prosody.metre import TRIPLE, commonest
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.prosody.scansion.poems import Scansion

_LINES_TO_A_SLIP = 7  # a sonnet with a bad rhyme or two is a sonnet still
_SAMPLE = 200  # lines, which show the form of a longer poem well enough
_SHORTEST_LONE_LINE = 7  # syllables; less is a phrase, and no poem
_LONGEST_NAME = 5  # words


def recognise(
    poem: Poem,
    words: Sequence[Words],
    scansion: Scansion,
    rhymes: Sequence[str],
    forms: Iterable[Form],
    prosody: Prosody,
) -> Form | None:
    """The first of the forms that the poem keeps."""
    for form in forms:
        if form.prose or poem.among_prose:
            kept = form.prose and poem.among_prose
        elif len(poem.lines) == 1:
            kept = _is_one_line_of(poem, scansion, form)
        elif not _has_shape(poem, words, form) or not _has_metre(poem, scansion, form, prosody):
            kept = False
        elif form.triplets:
            kept = _has_pairs(rhymes) and _has_echoes(poem._replace(form=form), words, prosody)
        elif form.schemes or form.end_words or form.refrains or form.chain:
            kept = _has_echoes(poem._replace(form=form), words, prosody)
        else:
            kept = bool(form.syllables or (form.metre and _is_unrhymed(rhymes)))
        if kept:
            return form
    return None


def _is_one_line_of(poem: Poem, scansion: Scansion, form: Form) -> bool:
    """It is brief enough, and is neither a sentence nor a line quoted from verse in metre."""
    (line,), (tally,) = poem.lines, poem.tallies
    if form.lines > 1 or form.total is None or form.total.miss(tally):
        return False
    is_bare = line.text[0].islower() and line.text[-1] not in ".,;:!?"
    return is_bare and tally.usual >= _SHORTEST_LONE_LINE and scansion.name != "iambic pentameter"


def _has_shape(poem: Poem, words: Sequence[Words], form: Form) -> bool:
    return (
        (form.triplets or is_whole(poem._replace(form=form)))
        and (not form.chain or _is_in_links(poem, form))
        and not _is_quatrains(poem, form)
        and _has_syllables(poem, form)
        and (not form.named or _opens_with_name(poem, words[0]))
    )


def _is_in_links(poem: Poem, form: Form) -> bool:
    """In the chain's own stanzas; or in none, and longer than "ababab", which is no chain."""
    if len(poem.sizes) == 1:
        return len(poem.lines) >= 3 * form.lines
    return set(poem.sizes[:-1]) in ({form.lines}, {1})


def _is_quatrains(poem: Poem, form: Form) -> bool:
    """Stanzas rhymed aabb, or aabbcc, are no poem in couplets."""
    if not (form.repeat and form.lines == 2 and form.schemes) or len(set(poem.sizes)) > 1:
        return False
    if len(poem.sizes) == 1:
        return poem.sizes[0] == 4 and not form.metre
    return poem.sizes[0] in (4, 6, 8)


def _has_syllables(poem: Poem, form: Form) -> bool:
    pairs = zip(cycle(form.syllables), poem.tallies)
    return not any(wanted.miss(tally) or not tally.mask for wanted, tally in pairs)


def _has_metre(poem: Poem, scansion: Scansion, form: Form, prosody: Prosody) -> bool:
    if not form.metre or _is_scanned_as(scansion, form):
        return True
    # With every count right, it is enough that the lines can be read so.
    fits = line_fits(poem._replace(form=form), prosody) if form.syllables else [None]
    return all(fit and not fit.fault for fit in fits)


def _is_scanned_as(scansion: Scansion, form: Form) -> bool:
    # Triple metres are loose, and a limerick's first foot may be of any kind.
    same = scansion.metre == form.metre or (form.metre in TRIPLE and scansion.metre in TRIPLE)
    feet = [line.feet for line in scansion.lines]
    kept = sum(has == wanted for has, wanted in zip(feet, cycle(form.feet)))
    if form.repeat and len(set(form.feet)) > 1:  # short metre is three quarters common metre
        usual = [commonest(feet[at :: form.lines]) for at in range(form.lines)]
        if tuple(usual) != form.feet:
            return False
    return (same or form.metre == "accentual") and kept >= 0.75 * len(feet)


def _opens_with_name(poem: Poem, first: Words) -> bool:
    """A capital at the end of a line in metre is as likely to be a god's or a virtue's."""
    if len(first) < 2 or not first[-1].text.istitle() or first[-1].text == "I":
        return False
    counts = [tally.usual for tally in poem.tallies]
    is_name = len(first) <= _LONGEST_NAME and all(word.text[0].isupper() for word in first)
    return is_name or max(counts) - min(counts) > 2


def _has_echoes(poem: Poem, words: Sequence[Words], prosody: Prosody) -> bool:
    """Whether its rhymes, refrains and end words are those of its form, but for a slip or two."""
    first_link = poem.form.lines if poem.form and poem.form.chain else 0
    poem = with_places(poem, prosody)
    if (form := poem.form) is None or not is_whole(poem):
        return False
    form = form._replace(schemes=tuple(filterfalse(is_mostly_open, form.schemes)) or form.schemes)
    sample = words[: max(form.lines, _SAMPLE - _SAMPLE % form.lines)]
    lines = poem.lines[: len(sample)]
    if form.end_words and not _repeats_an_end_word(sample):
        return False
    slips = len(changed_refrains(lines, form)) + len(changed_endings(sample, form, prosody))
    most = (len(sample) - first_link) // _LINES_TO_A_SLIP
    if slips > most:
        return False
    rhyming = before_endings(sample, form, prosody)
    return slips + len([*broken_rhymes(lines, rhyming, form, prosody.rhymer)]) <= most


def _repeats_an_end_word(lines: Sequence[Words]) -> bool:
    last = [words[-1].text.lower() for words in lines if words]
    return len(set(last)) < len(last)


def _has_pairs(rhymes: Sequence[str]) -> bool:
    """Whether half its lines plainly rhyme in pairs. Only then is it worth looking for triplets."""
    return sum(first == second for first, second in pairwise(rhymes)) >= len(rhymes) // 4


def _is_unrhymed(rhymes: Sequence[str]) -> bool:
    return len(rhymes) > 2 and len(set(rhymes)) > 0.8 * len(rhymes)
