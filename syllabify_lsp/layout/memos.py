"""Signs that a few short lines are a memo: a list of tasks, an address, a note or a letter."""

import re
from collections.abc import Sequence

from syllabify_lsp.layout.labels import is_title
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.speech.folding import plain_words
from syllabify_lsp.speech.word_classes import (
    AMOUNTS_AND_TIMES,
    AUXILIARIES,
    COPULAS,
    LYRIC_WORDS,
    NOTE_WORDS,
    PARTICLES,
    SUBJECTS,
    TASK_VERBS,
)

MEMO = 3  # the score that marks one

_ADDRESS = r"""(?x)
    \b \d+\w? ,?\ (?:\S+\ ){1,3}
        (?i:street|st|road|rd|avenue|ave|lane|drive|way|court|close|place|square|boulevard|blvd) \b
  | \w\ (?:Street|Road|Avenue|Boulevard)\b
  | (?i:\b(?:p\.?o\.?\ box|suite|apt\.?|apartment|flat|room|unit)\ \d)
  | \b[A-Z]{2}\ \d{5}\b | \b[A-Z]{1,2}\d\w?\ \d[A-Z]{2}\b
  | \d{3}[-.\ ]\d{4} | \w@\w+\.\w | :// | \bwww\.
"""
_GREETING = r"(?i)(?:dear|hi|hello|hey) (?:(?-i:[A-Z])\S* ?|all|team|everyone|both|there){1,3}[,:!]"
_SIGN_OFF = r"""(?xi)
    .* \b(?:regards|sincerely|faithfully|(?:best|good|warm(?:est)?)\ wishes)\b .{0,15}
  | (?:.*\ )? (?:thanks|thank\ you|cheers|yours|gratitude) \b.{0,20},
  | (?:(?:with\ |lots\ of\ |much\ |all\ my\ )*love|(?:all\ the\ (?:very\ )?)?best|warmly
        |take\ care|(?:see\ you|talk|speak)\ \w+(?:\ \w+)?) ,
"""
_ENTRY = r"[\w ]{1,20}: \S|\[[ x]?\]|(?i:(?:do not|don.t) forget|(?:back|home|leave) (?:at|by) )"
_CAPITALISED_SMALL_WORD = r" (?:A|An|And|The|In|Is|Of|On|To|My|Not)\b"


def memo_score(lines: Sequence[Line]) -> int:
    """Each sign of a memo adds to it, and each word of feeling or nature takes from it."""
    texts = [line.text for line in lines]
    score = sum(map(_line_score, texts))
    # Some poets give every word a capital, but then the small ones have it too.
    if not any(re.search(_CAPITALISED_SMALL_WORD, text) for text in texts):
        score += 2 * sum(map(is_title, texts[1:]))
    return score


def is_greeting(text: str) -> bool:
    return bool(re.fullmatch(_GREETING, text))


def _line_score(text: str) -> int:
    if re.search(_ADDRESS, text) or is_greeting(text) or re.fullmatch(_SIGN_OFF, text):
        return 2 * MEMO
    words = plain_words(text)
    score = 2 * len(NOTE_WORDS.intersection(words))
    score += len(AMOUNTS_AND_TIMES.intersection(words))
    score -= sum(word in LYRIC_WORDS or word.endswith("ing") for word in words)
    if words and words[0] in TASK_VERBS:
        score += 2
    elif _is_command(words):
        score += 1
    if re.match(_ENTRY, text) or re.search(r"\d", text):
        score += 2
    return score


def _is_command(words: Sequence[str]) -> bool:
    """As "hem the trousers" is: a bare verb, and then its object."""
    if len(words) < 3 or words[1] not in ("the", "a", "an", "some", "up", "out"):
        return False
    small = (PARTICLES, COPULAS, SUBJECTS, AUXILIARIES)
    return not words[0].endswith(("s", "ing", "ly")) and not any(words[0] in it for it in small)
