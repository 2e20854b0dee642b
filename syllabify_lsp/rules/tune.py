"""Whether a line of lyrics is stressed where its tune is."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from syllabify_lsp.core import Finding
from syllabify_lsp.forms.differences import differences
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.rules.rule import Draft, Rule

if TYPE_CHECKING:
    from syllabify_lsp.prosody.tune import Clash


def _check(draft: Draft, prosody: Prosody) -> Iterator[Finding]:
    poem = draft.poem
    if poem.is_song:
        for line, difference in zip(poem.lines, differences(poem, prosody), strict=True):
            if difference.counterpart and difference.clashes:
                clash, other = difference.clashes[0], difference.counterpart.text[:160]
                message = f'{_explained(clash)}; the line is sung like "{other}"'
                yield Finding(RULE.name, line.span(clash.word.start, clash.word.end), message)


def _explained(clash: "Clash") -> str:
    word, syllables, stress = clash.word.text[:80], clash.reading.syllables, clash.reading.stress
    if len(stress) == 1:
        if clash.beats == "+":
            return f'the tune stresses "{word}", which is too light for it'
        return f'"{word}" is stressed, but falls between the beats of the tune'

    def spelled(marks: str, strong: str) -> str:
        pairs = zip(syllables, marks, strict=True)
        return "·".join(part.upper() if mark == strong else part.lower() for part, mark in pairs)

    sung = spelled(clash.beats, "+") if "+" in clash.beats else "no beat for it"
    return f'"{word}" is said {spelled(stress, "1")}, but the tune has {sung}'


RULE = Rule(
    name="tune",
    severity="info",
    description=(
        "A word of `lyrics` is stressed against the tune. The tune is that of the same line in"
        " the first verse, or in the stanza marked as the original. The first two syllables of a"
        " line may change places, as they often do in hymns."
    ),
    example=(
        "<!-- syllabify: form=lyrics -->\n"
        "Happy birthday, little darling\n\n"
        "Again tonight, alone, awake"
    ),
    check=_check,
)
