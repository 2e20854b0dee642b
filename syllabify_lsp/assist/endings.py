"""Words that could end a line: they rhyme as the form asks, and fit the room that is left."""

from functools import cache

from syllabify_lsp.assist.fixes.thesaurus import usages
from syllabify_lsp.assist.rhymes import find_rhymes
from syllabify_lsp.core import Tally
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.repetition import best_scheme, rhyme_groups
from syllabify_lsp.prosody.metre import FOOT
from syllabify_lsp.speech.folding import plain_spelling
from syllabify_lsp.speech.phonemizer import Phonemizer
from syllabify_lsp.speech.word_classes import CLOSED_TAGS

MOST_OFFERED = 60
_LONG_WORD = 5  # letters; the dictionary's shorter entries include many a word's first syllable


def is_whole_word(typed: str, phonemizer: Phonemizer) -> bool:
    """Whether a line could end in these letters as they are: "go", but not "da" or "gol"."""
    word = plain_spelling(typed)
    if len(word) >= _LONG_WORD or "'" in word:
        (words,) = phonemizer.read([word])
        return any(it.readings[0].source != "model" for it in words)
    if any(word in listed for listed in CLOSED_TAGS.values()):
        return word != "a"
    # The nouns of two letters are such as "mo" and "re".
    return any(len(word) > 2 or usage.tag == "verb" for usage in usages(word))


def rhymes_that_fit(
    above: Poem, text: str, typed: str, phonemizer: Phonemizer
) -> list[tuple[str, int, str]]:
    """Each word, its syllables and the word that it rhymes with, commonest first.

    `above` has the poem's earlier lines, and `text` this one so far, which ends in `typed`.
    """
    form, number = above.form, len(above.lines)
    if form is None:
        return []
    read = phonemizer.read([line.text for line in above.lines])
    groups = rhyme_groups(best_scheme(read, form)[0][: number + 1])
    used = [read[n][-1] for group in groups if number in group for n in group[:-1] if read[n]]
    if not used:
        return []
    (before,) = phonemizer.tally([text.removesuffix(typed)])
    # Where the form sets no length, the lines above show that this one has hardly begun.
    shortest = min(tally.usual for tally in above.tallies)
    if typed and not form.lengths and 3 * before.usual < shortest:
        return []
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
    if typed.lower() in taken | {rhyme.word.lower() for rhyme in rhymes}:
        return []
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
        if not least <= before.usual + len(stress) <= most:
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
        before.usual + beat in places
        and all((beat - 1 - at) % len(foot) == 0 for at, level in enumerate(stress) if level == "1")
        for beat in beats
    )
