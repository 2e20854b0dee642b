"""What the look of a word tells, when no dictionary has it: idk, sooo, hahaha, systemd."""

import re
from itertools import product

from syllabify_lsp.speech.japanese import is_romaji, japanese_readings, looks_japanese
from syllabify_lsp.speech.lexicon import load_lexicon
from syllabify_lsp.speech.parts import Ways, spelled

_ONSET = (
    "(?:s?[cp]h?[lr]?|s?thr?|s?tr?|s[klmnw]|s?ch[lmnrw]|sh[lmnrw]?|s?qu?|[bfgk][lr]|[dvw]r|th?w"
    "|[dgkz]w|[bdgkrwz]h|[gkmp]n|p[fst]|t[sz]|[bdf]j|dz|ll|vl|sph|skr|m[ac]c?[^aeiouy]{0,2}|[^aeiouy])?"
)
_CODA = (
    "(?:[hw]|[hw]?[lr]{0,2}(?:[mn]{1,2}|mb|mp[ht]?|n[cgk][ht]?|n[dtxz]|nth|[cgpst]ht?|t?ch|sch|[cf]k"
    "|s[ckmpt]|[cfpx]t|t[sz]|[dfx]th|gn|thm|ck[tx]|dt|bt|([bdfgkpstz])\\1|[bcdfgkpqstvxz])?s?t?)"
)
_MOST_STRETCHES = 4  # runs in one word that are each tried as one letter and as two
_COMMON = 3.0  # the Zipf frequency from which a word is taken to stand inside another


def is_pronounceable(word: str) -> bool:
    """Whether the word starts and ends as an English one might."""
    onset, coda = _edges(word)
    return onset != word and bool(re.fullmatch(_ONSET, onset) and re.fullmatch(_CODA, coda))


def unknown_ways(word: str) -> Ways:
    """For a word in lower case that the lexicon lacks."""
    if re.search(r"(.)\1\1", word):
        return _unstretched(word)
    if "'" in word:
        return ((word,),)
    if laugh := re.fullmatch(r"(a|b[uw]a|m[uw]a)?(h[aeio]|hee|[lnd]a)(\2+)(h?)", word):
        repeats = (laugh[2],) * (1 + len(laugh[3]) // len(laugh[2]))
        return ((*filter(None, [laugh[1]]), *repeats),)
    if not is_pronounceable(word):
        return _partly_spelled(word)
    if len(word) <= 2:
        return ((spelled(word),), (word,))
    if looks_japanese(word):
        return ((japanese_readings(word),), (word,)) if word[-1] != "n" else ((word,),)
    if len(word) == 3:
        return ((word,), (spelled(word),))
    if word[-1] == "e" and is_romaji(word) and not _ends_in_english(word):
        return ((word,), (japanese_readings(word),))
    return ((word,),)


def _ends_in_english(word: str) -> bool:
    return any(load_lexicon().frequency(word[-n:]) >= _COMMON for n in range(4, min(len(word), 9)))


def _edges(word: str) -> tuple[str, str]:
    """The consonants before the first vowel and after the last."""
    consonants = "bcdfghjklmnpqrstvwxz"
    return word[: len(word) - len(word.lstrip(consonants))], word[len(word.rstrip(consonants)) :]


def _unstretched(word: str) -> Ways:
    """The commonest word that the stretched one could be."""
    lexicon = load_lexicon()
    pieces = re.split(r"(.)\1{2,}", word)
    choices = [[piece] if i % 2 == 0 else [piece, piece * 2] for i, piece in enumerate(pieces)]
    shortest = "".join(pieces)
    if len(pieces) // 2 <= _MOST_STRETCHES:
        candidates = ["".join(choice) for choice in product(*choices)]
        candidates.append(re.sub(r"(.)\1+", r"\1", word))
        known = [candidate for candidate in candidates if candidate in lexicon]
        if known:
            return ((min(known, key=lambda w: (lexicon.counts(w)[0], -lexicon.frequency(w))),),)
    if not re.search("[aeiouy]", word):  # a noise, as in "brrrrt"
        return ((re.sub(r"(.)\1+", r"\1", word[0] + "u" + word[1:]),), (spelled(_letters(word)),))
    return unknown_ways(re.sub(r"(.)\1{2,}", r"\1\1", shortest))


def _partly_spelled(word: str) -> Ways:
    """Letters that cannot be said as a syllable are said by name, as in htop and systemd."""
    onset, coda = _edges(word)
    if onset == word:
        return ((spelled(word),),)
    lexicon = load_lexicon()
    for cut in range(1, len(onset) + 1):
        if len(word) - cut >= 3 and lexicon.frequency(word[cut:]) >= _COMMON:
            return ((spelled(word[:cut]), word[cut:]), (word,))
    for cut in range(len(word) - 1, len(word) - len(coda) - 1, -1):
        if cut >= 3 and lexicon.frequency(word[:cut]) >= _COMMON:
            return ((word[:cut], spelled(word[cut:])), (word,))
    return ((spelled(word),), (word,)) if len(word) <= 4 else ((word,),)


def _letters(word: str) -> str:
    return word.replace("'", "")
