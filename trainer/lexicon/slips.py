"""Finds CMUdict's slips by comparing each entry with its stem, and with the word network."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain, groupby

import wordfreq

from syllabify_lsp.speech.lexicon.morphs import RESPELLINGS
from trainer.lexicon.inflections import ENDINGS, inflected, spellings, stems_of
from trainer.words.sources import count_vowels, main_stress

Entries = dict[str, list[str]]
Guess = Callable[[Sequence[tuple[str, int]]], list[str]]  # for words in so many syllables

_ENDINGS = (*ENDINGS, "ly", "ness")
# Differences that are of accent or of transcription, and no slip.
_LIKENESSES = (
    (r"HH W", "W"),
    (r"ER0", "AH0 R"),
    (r"(A[YW]\d) AH0 R", r"\1 R"),
    (r"DH Z$", "TH S"),
    (r"\bAO", "AA"),
    (r"IY(\d R)", r"IH\1"),
    (r"2", "0"),
    (r"\b(?:[AEI]H|IY)0", "AH0"),
    (r"AH0 (?=[LNR] [AEIOU])", ""),
)
_RARER_STEM = 0.7  # by how much, in Zipf frequency: "thomas" is not from "thoma"
_ENDS_IN_WORD = "(?:...(?:key|toe)|..(?:bow|[bfg]low|(?:c|g|th)row|s[hn]ow))(?:s|ed)?$"
# An ending, and the sounds before a light stress that CMUdict gives it in some words only.
_STRAY_STRESSES = (
    ("(?:y|i|ie)[sd]?$", "( IY)2(?=(?: [ZD])?$)"),  # "probably"
    ("o[we]?s?$|owed$", r"(1\D*OW)2(?=(?: [ZD])?$)"),  # "meadow"
    ("", r"(1\D*(?:IY|UW))2(?= [AEIOU]\w0)(?! IH0 NG)"),  # "radiant"
)
_BROKEN_BEFORE_L = re.compile("(AY|OY|AW)1 AH0 L$")


def are_alike(phonemes: str, others: Sequence[str]) -> bool:
    return _broadly(phonemes) in map(_broadly, others)


def _broadly(phonemes: str) -> str:
    for sounds, broad in _LIKENESSES:
        phonemes = re.sub(sounds, broad, phonemes)
    return phonemes


def with_one_main_stress(words: Entries, guess: Guess) -> Entries:
    """CMUdict gives "engineer" two. The stem says which, or else the network."""
    doubtful = [(w, said) for w in words for said in words[w] if said.count("1") > 1]
    doubtful += [(w, words[w][0]) for w in words if _lacks_stress(words[w])]
    doubtful.sort(key=lambda pair: len(pair[0]))  # stems first
    guesses = guess([(word, count_vowels(said)) for word, said in doubtful])
    words = dict(words)
    for (word, said), guessed in zip(doubtful, guesses, strict=True):
        stems = [words[stem][0] for stem, _ in stems_of(word, ("'s", "s'", *_ENDINGS), words)]
        witnesses = [] if "teen" in word[1:] else [*stems, guessed]
        # Most are words like "outside", whose stress moves, so it may always fall last.
        mended = [_stressed(said, witnesses), _stressed(said, [])]
        replaced = (mended if it == said else [it] for it in words[word])
        words[word] = list(dict.fromkeys(chain.from_iterable(replaced)))
    return words


def _lacks_stress(said: Sequence[str]) -> bool:
    return count_vowels(said[0]) > 1 and not any("1" in phonemes for phonemes in said)


def _stressed(phonemes: str, witnesses: Sequence[str]) -> str:
    """With the main stress where the first clear witness has it, if it can stand there."""
    stress = re.sub(r"\D", "", phonemes)
    strongest = min(stress, key="120".index)
    places = [place for place, level in enumerate(stress) if level == strongest]
    heard = [main_stress(said) for said in witnesses if said.count("1") == 1]
    main = next((place for place in heard if place in places), places[-1])
    levels = iter(stress[:main].replace("1", "2") + "1" + stress[main + 1 :].replace("1", "2"))
    return re.sub(r"\d", lambda _: next(levels), phonemes)


def without_stray_stresses(word: str, said: Sequence[str]) -> list[str]:
    """They would make "meadow" a true rhyme for "go", as "rainbow" is."""
    for spelling, sounds in () if re.search(_ENDS_IN_WORD, word) else _STRAY_STRESSES:
        if re.search(spelling, word):
            said = [re.sub(sounds, r"\g<1>0", phonemes) for phonemes in said]
    return list(dict.fromkeys(said))


def inflections_after(stem: str, mended: Sequence[str], words: Entries) -> Entries:
    """The inflections that were usually said as their stem was, once that is mended."""
    followed = {}
    for ending in ENDINGS if stem in words else ():
        before, after = _inflections(words[stem], ending), _inflections(mended, ending)
        for word in filter(words.__contains__, spellings(stem, ending)):
            is_inflection = (stem, ending) in _likely_stems(word, [ending], words)  # "need" is none
            if is_inflection and are_alike(words[word][0], before[:1]):
                others = [it for it in words[word] if not are_alike(it, before + after)]
                followed[word] = after + others
    return followed


def agreeing_with_stems(words: Entries, guess: Guess) -> Entries:
    """Where an inflection is unlike its stem, the one that the network agrees with is kept."""
    disputes = list(_disputes(words))
    asked = sorted({word for dispute in disputes for word in dispute[:2]})
    answers = guess([(word, count_vowels(words[word][0])) for word in asked])
    guessed = dict(zip(asked, answers, strict=True))
    mended = {}
    for word, stem, ending in disputes:
        expected = [inflected(phonemes, ending) for phonemes in words[stem]]
        if are_alike(guessed[word], expected):
            mended[word] = expected
        elif _consonants(guessed[stem]) in map(_consonants, words[stem]):
            continue  # the network is no match for the dictionary on a stem's vowels
        elif are_alike(inflected(guessed[stem], ending), words[word]):
            mended[stem] = [guessed[stem], *words[stem]]
    return words | mended


def _consonants(phonemes: str) -> list[str]:
    sounds = phonemes.replace("ER", "R ER").replace("NG", "N").replace("Z", "S").split()
    return [sound for sound, _ in groupby(sounds) if sound.isalpha() and sound not in ("W", "Y")]


def _disputes(words: Entries) -> Iterator[tuple[str, str, str]]:
    """Each inflection that no stem accounts for, with its stem and its ending."""
    for word, said in words.items():
        expected = {
            (stem, ending): [inflected(phonemes, ending) for phonemes in words[stem]]
            for stem, ending in _likely_stems(word, _ENDINGS, words)
        }
        if not any(are_alike(it, each) for it in said for each in expected.values()):
            for (stem, ending), each in expected.items():
                if count_vowels(said[0]) == count_vowels(each[0]):
                    yield word, stem, ending


def _likely_stems(word: str, endings: Sequence[str], words: Entries) -> Iterator[tuple[str, str]]:
    if re.search("[aiou]s$", word) and words[word][0].endswith(" S"):  # "Carlos" is no plural
        return
    for stem, ending in stems_of(word, endings, words):
        if wordfreq.zipf_frequency(stem, "en") + _RARER_STEM >= wordfreq.zipf_frequency(word, "en"):
            yield stem, ending


def with_other_spellings_counts(words: Entries) -> Entries:
    """A British spelling, such as "favourite", gets each count of the American one."""
    words = dict(words)
    for word, said in words.items():
        for british, american in RESPELLINGS.items():
            others = words.get(word[:3] + word[3:].replace(british, american), [])
            if others and are_alike(said[0], others):
                counts = set(map(count_vowels, words[word]))
                words[word] = words[word] + [it for it in others if count_vowels(it) not in counts]
    return words


def with_stems_counts(words: Entries, homographs: Collection[str]) -> Entries:
    """An inflection gets each count of its stem, and a plural has its usual one."""
    words = dict(words)
    for word in sorted(words.keys() - set(homographs), key=lambda word: (len(word), word)):
        for stem, ending in _likely_stems(word, ENDINGS, words):
            said, expected = words[word], _inflections(words[stem], ending)
            if not any(are_alike(phonemes, expected) for phonemes in said):
                continue
            for phonemes in expected:
                if count_vowels(phonemes) not in map(count_vowels, said):
                    said = [*said, phonemes]
            if ending == "s" and count_vowels(said[0]) != count_vowels(expected[0]):
                said = list(dict.fromkeys([expected[0], *said]))
            words[word] = said
    return words


def _inflections(stem: Sequence[str], ending: str) -> list[str]:
    """The L of "smile" is no syllable before a vowel, and "last" keeps its T before an ending."""
    usual = stem[0]
    others = [it for it in stem[1:] if _sound_of(ending, it) == _sound_of(ending, usual)]
    if ending == "ing":
        others = [phonemes for phonemes in others if not _BROKEN_BEFORE_L.search(phonemes)]
    return [inflected(phonemes, ending) for phonemes in (usual, *others)]


def _sound_of(ending: str, stem: str) -> str:
    return inflected(stem, ending).removeprefix(stem)


def possessives(words: Mapping[str, list[str]]) -> Entries:
    """Those that are listed, said as their stems are: CMUdict has "fathers'" with another vowel."""
    said = {}
    for word in words:
        if word.endswith("s'") and word[:-1] in words:
            said[word] = words[word[:-1]]
        elif word.endswith("'s") and len(word) > 3 and word[:-2] in words:
            stressed = [it for it in words[word[:-2]] if "1" in it] or words[word[:-2]]
            said[word] = _inflections(stressed, "'s")
    return said
