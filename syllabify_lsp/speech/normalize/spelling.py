"""What the look of a word tells, when no dictionary has it: idk, sooo, hahaha, systemd."""

import re
from itertools import groupby, product

from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.normalize.japanese import (
    ROMAJI,
    is_plainly_japanese,
    is_romaji,
    japanese_readings,
    looks_japanese,
)
from syllabify_lsp.speech.parts import Verbalizations, spelled
from syllabify_lsp.speech.word_classes import NOISES

_CONSONANTS = "bcdfghjklmnpqrstvwxz"
# What may start and end a word or a name.
_ONSET = (
    "(?:s?[cp]h?[lr]?|s?thr?|s?tr?|s[klmnw]|s?ch[lmnrw]|sh[lmnrw]?|s?qu?|[bfgk][lr]|[dvw]r|th?w"
    "|[dgkz]w|[bdgkrwz]h|[gkmp]n|p[fst]|t[sz]|[bdf]j|dz|ll|vl|s[fv]|sph|skr|mc[a-z]{0,2}"
    "|h[jlnrw]|c[wz]|sz(?:cz)?|z[blsw]|m[hr]|[jl][hw]|[dk]v|kj|rz|pf[lr]|sc?ht|[gt]sch[lw]?|wn"
    "|khm|ph(?:n|th)|psh|[st]j|bw|tsw|sg(?=r)|(?:hs|sr)(?=[iu])|(?:cn|hm|jn|mb|n[dg])(?=.*(?:[aiou]|ng)$)"
    "|[a-z])?"
)
_CODA = (
    "[hw]?[lr]{0,2}(?:[mn]{1,2}|mb|mp[ht]?|n[cgk][ht]?|n[dtxz]|n[dt]h|[cgpst]ht?|t?ch|sch|[cf]k"
    "|s[ckmpt]|[cfpx]t|t[sz]|[dfpx]th|gn|thm|ck[tx]|dt|bt|kh|bb|dd|ff|gg|kk|pp|ss|tt|zz"
    "|(?:[bcdfgkmnps]|sz?c)z|[mn]t[sz]|nck|n?t{0,2}sch|n[fs][kt]|(?:mp?|n|p)ff?|(?:m|n[dg]|gh)th|nh|ndt"
    "|(?:n?[bdfgkz]|[nt]t|tz|s?ch|ss|cht)l|(?:b|n?tz)sch|n?tsk|nsh|mpp|ngg|ncz|stz|cq|[gz]m"
    "|[bcdfgjkpqstvxz])?s?t?"
)
_ORDINARY = (
    rf"(?=....)(?!.*(.)\1\1)(?!(?=.*[aeiou]$){ROMAJI}$){_ONSET}[aeiouy](?:[a-z]*[aeiouy])?"
    rf"{_CODA}(?<!ee|ii|oo|yy|ww|hh|ha|la|he|ah|eh)(?:'s|'d|'st)?"
)
_MOST_STRETCHES = 4  # runs in one word that are each tried as one letter and as two
_COMMON = 3.0  # the Zipf frequency from which a word is taken to stand inside another
_EVERYDAY = 4.0
_COMMONEST = 5.0


def _squeezed(word: str) -> str:
    return "".join([letter for letter, _ in groupby(word)])


_NOISES = {_squeezed(noise): noise for noise in NOISES}


def is_ordinary(word: str) -> bool:
    """Whether a word in lower case is plainly for the guesser, as most unknown words are.

    It starts and ends as English words do, and is not stretched, a laugh, or Japanese in shape.
    """
    return re.fullmatch(_ORDINARY, word) is not None


def verbalize_unknown(lexicon: Lexicon, word: str) -> Verbalizations:
    """For a word in lower case that the lexicon lacks."""
    if is_ordinary(word):
        return ((word,),)
    if noise := _NOISES.get(_squeezed(word)):
        return ((noise,),) if len(word) > 2 else ((spelled(word),), (noise,))
    if is_stretched(lexicon, word):
        return _unstretched(lexicon, word)
    if "'" in word:
        return ((word,),)
    if laugh := re.fullmatch(r"(a|[bm][uw]a)?(h[aeio]|hee|[lnd]a)(\2++)h?", word):
        repeats = (laugh[2],) * (1 + len(laugh[3]) // len(laugh[2]))
        return ((*filter(None, [laugh[1]]), *repeats),)
    if not is_pronounceable(word):
        return _partly_spelled(lexicon, word)
    if len(word) <= 3:
        return ((word,), (spelled(word),))
    if looks_japanese(word) and word[-1] != "n":
        ways = ((japanese_readings(word),), (word,))
        return ways if _is_for_the_rule(lexicon, word) else ways[::-1]
    if word[-1] == "e" and is_romaji(word) and not _ends_in_english(lexicon, word):
        return ((word,), (japanese_readings(word),))
    return ((word,),)


def is_pronounceable(word: str) -> bool:
    """Whether the word starts and ends as an English one might."""
    onset, coda = _edges(word)
    return onset != word and bool(re.fullmatch(_ONSET, onset) and re.fullmatch(_CODA, coda))


def is_stretched(lexicon: Lexicon, word: str) -> bool:
    """A letter three times over, or twice at the end of an everyday word: "sooo", "heyy"."""
    is_suffixed = word.endswith("ee") and max(lexicon.counts(word[:-1]), default=0) > 1
    if is_suffixed and lexicon.frequency(word[:-1]) < _COMMONEST:  # "invitee", but "beforee"
        return False
    if word[-1:] == word[-2:-1] and lexicon.frequency(word[:-1]) >= _EVERYDAY:
        return len(word) > 3 or (word[0] in _CONSONANTS and word[1] not in _CONSONANTS)
    return re.search(r"(.)\1\1", word) is not None


def _is_for_the_rule(lexicon: Lexicon, word: str) -> bool:
    """Whether a word that looks Japanese is better said by rule than by the network.

    The rule has the better sounds. The network has the better count of "unyoke" and "marijuana".
    """
    if word[-1] == "e":
        return is_plainly_japanese(word) and not _ends_in_english(lexicon, word)
    return not re.search("[aeiou]{2}|[^aeiou]y", word)


def _ends_in_english(lexicon: Lexicon, word: str) -> bool:
    return any(lexicon.frequency(word[-n:]) >= _COMMON for n in range(4, min(len(word), 9)))


def _edges(word: str) -> tuple[str, str]:
    """The consonants before the first vowel and after the last."""
    return word[: len(word) - len(word.lstrip(_CONSONANTS))], word[len(word.rstrip(_CONSONANTS)) :]


def _unstretched(lexicon: Lexicon, word: str) -> Verbalizations:
    """The shortest and commonest word that the stretched one could be."""
    if word == word[0] * 3 and word[0] in _CONSONANTS:  # BBB
        return ((spelled(word),),)
    pieces = re.split(r"(.)\1+", word)
    if len(pieces) // 2 <= _MOST_STRETCHES:
        choices = [[piece, piece * 2] if i % 2 else [piece] for i, piece in enumerate(pieces)]
        if known := [w for w in map("".join, product(*choices)) if w in lexicon]:
            return ((min(known, key=lambda w: (lexicon.counts(w)[0], -lexicon.frequency(w))),),)
    shortened = re.sub(r"(.)\1{2,}", r"\1", word)
    if re.search("[aeiouy']", word):
        if is_pronounceable(shortened):
            return verbalize_unknown(lexicon, shortened)
        return ((shortened,),)
    noise = shortened[0] + "u" + shortened[1:]  # "brrrrt"
    return ((noise,), (spelled(word),)) if len(word) > 3 else ((spelled(word),), (noise,))


def _partly_spelled(lexicon: Lexicon, word: str) -> Verbalizations:
    """Letters that cannot be said as a syllable are said by name, as in htop and systemd."""
    onset, coda = _edges(word)
    if onset == word:
        return ((spelled(word),),)
    if not re.fullmatch(_ONSET, onset):
        for cut in range(1, min(len(onset), 4) + 1):
            if len(word) - cut >= 3 and lexicon.frequency(word[cut:]) >= _COMMON:
                return ((spelled(word[:cut]), word[cut:]), (word,))
    else:
        for cut in range(1, min(len(coda), 4) + 1):
            if len(word) - cut >= 3 and lexicon.frequency(word[:-cut]) >= _COMMON:
                return ((word[:-cut], spelled(word[-cut:])), (word,))
    if len(word) < 4:
        return ((spelled(word),), (word,))
    return ((word,), (spelled(word),)) if len(word) == 4 else ((word,),)
