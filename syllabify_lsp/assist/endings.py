"""Words that could end a line: they rhyme as the form asks, and fit the room that is left."""

from functools import cache

from syllabify_lsp.assist.rhymes import find_rhymes
from syllabify_lsp.core import Tally
from syllabify_lsp.forms.echoes import best_scheme, rhyme_groups
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.prosody.metre import FOOT
from syllabify_lsp.speech.speaker import Speaker

MOST_OFFERED = 60
_LAST_WORD = 3  # syllables of room in which the next word is taken to be the last


def rhymes_that_fit(
    above: Poem, text: str, typed: str, speaker: Speaker
) -> list[tuple[str, int, str]]:
    """Each word, its syllables and the word that it rhymes with, commonest first.

    `above` has the poem's earlier lines, and `text` this one so far, which ends in `typed`.
    """
    form, number = above.form, len(above.lines)
    if form is None:
        return []
    read = speaker.read([line.text for line in above.lines])
    groups = rhyme_groups(best_scheme(read, form)[0][: number + 1])
    used = [read[n][-1] for group in groups if number in group for n in group[:-1] if read[n]]
    if not used:
        return []
    (before,) = speaker.tally([text.removesuffix(typed)])
    taken = {word.text.lower() for word in used}

    @cache
    def fits(stress: str) -> bool:
        return _fits(stress, before, form, number)

    # The rhyme is surest in a word that ends on its stress, and is not a guess.
    partner = min(
        used,
        key=lambda word: (word.readings[0].stress[-1:] == "0", word.readings[0].source == "model"),
    )
    rhymes = find_rhymes(partner)
    if not any(rhyme.kind == "perfect" for rhyme in rhymes):
        rhymes = find_rhymes(partner, near=True)
    # "Believe" is a poor rhyme for "leave", however common it is.
    rhymes.sort(key=lambda rhyme: rhyme.kind == "identical")
    return [
        (typed + word[len(typed) :] if typed[:1].isupper() else word, count, partner.text)
        for word, count, stress, _ in rhymes
        if word.lower().startswith(typed.lower()) and word.lower() not in taken and fits(stress)
    ][:MOST_OFFERED]


def _fits(stress: str, before: Tally, form: Form, number: int) -> bool:
    if form.syllables:
        least, most = form.syllables[number]
        if not _fills(len(stress), range(least, most + 1), before):
            return False
    if form.metre is None:
        return True
    foot = FOOT[form.metre]
    last_beat = (form.feet[number] - 1) * len(foot) + foot.index("+") + 1
    # A line of anapests often drops its first syllable.
    places = range(last_beat - (form.metre == "anapestic"), last_beat + 1)
    stressed = len(stress.rstrip("0")) or len(stress)
    # The last beat is on the last stress, or on a weak ending well clear of it: "memory".
    beats = {stressed, len(stress)} if len(stress) - stressed > 1 else {stressed}
    return any(
        _fills(beat, places, before)
        and all((beat - 1 - at) % len(foot) == 0 for at, level in enumerate(stress) if level == "1")
        for beat in beats
    )


def _fills(syllables: int, lengths: range, before: Tally) -> bool:
    if lengths.start - before.usual > _LAST_WORD:
        return before.usual + syllables < lengths.stop
    return before.usual + syllables in lengths
