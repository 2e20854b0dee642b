"""Spellings that poets use and CMUdict lacks, made from training words."""

import random
import re
from collections.abc import Iterator, Mapping

from wordfreq import top_n_list

from syllabify_lsp.speech.normalize.spelling import is_pronounceable
from syllabify_lsp.speech.parts import spelled
from trainer.words.sources import count_vowels

# A spelling and its replacement; the sounds that it must have, and theirs; the share to respell.
_RESPELLINGS = (
    (r"ing$", "in'", r"IH0 NG$", "IH0 N", 0.3),
    (r"ing$", "in", r"IH0 NG$", "IH0 N", 0.15),
    (r"ed$", "'d", r"(?<!H\d) ([DT])$", r" \1", 0.3),
    (r"(?<=[kphs])ed$", "t", r" T$", " T", 0.15),
    (r"ing$", "eth", r"IH0 NG$", "AH0 TH", 0.2),
    (r"ing$", "est", r"IH0 NG$", "AH0 S T", 0.15),
    (r"ing$", "'st", r"(?<![SZH]) IH0 NG$", " S T", 0.1),
    (r"(?<=[^aeiou])er(?=(ing|ed|y|ous)$)", "'r", r"ER0(?= (IH0 NG|IY0|AH0 S)$)", "R", 0.6),
    (r"(?<=[^aeiou])en(?=ing$)", "'n", r"[AI]H0 (?=N IH0 NG$)", "", 1),
    (r"^over", "o'er", r"^OW([12]) V ER0", r"AO\1 R", 0.5),
    (r"(?<=...)iz(?=e|ing|ation)", "is", r" Z ", " Z ", 0.5),
    (r"(?<=..[lbvnm])or(?=(s|ed|ing|ful|less|able|ite)?$)", "our", r"ER0", "ER0", 1),
    (r"(?<=[aeioun][tb])er(?=s?$)", "re", r"(?<=[^H]. [TB]) ER0( Z)?$", r" ER0\1", 0.05),
    (r"(?<=[aeiou][^aeiou])ic$", "ick", r"IH0 K$", "IH0 K", 0.1),
    (r"(?<=[aeiouy][^aeiouycgs])(?<!ed)$", "e", r"^[^\d]*1[^\d]*$", r"\g<0>", 0.08),
    (r"(?<=[el]ss)$", "e", r"[AI]H0 S$", r"\g<0>", 0.2),
    (r"(?<=[^aeiou])y$", "ie", r"IY0$", "IY0", 0.1),
    (r"ful$", "full", r"L$", "L", 0.3),
    (r"(?<=[^aeioucg])er(?=s?$)", "a", r"(?<=1) (\D+) ER0( Z)?$", r" \1 AH0\2", 0.04),
    (r"(?<=[^s'])s$", "z", r" Z$", " Z", 0.02),
    (r"([aeiouyslmrhw])$", r"\1\1\1", r"^[^\d]*1[^\d]*(\d[^\d]*)?$", r"\g<0>", 0.03),
    (r"(oo|ee)", r"\1\1", r"(UW|IY)1", r"\g<0>", 0.1),
)
_KANA = (
    "ka ki ku ke ko ka ki ku ko sa shi su se so shi ta chi tsu te to tsu na ni nu ne no ha hi fu "
    "ho ma mi mu me mo ya yu yo ra ri ru re ro wa ga gi gu ge go za ji zu ze zo da de do ba bi bu "
    "be bo kyo ryo sho shu cho jo kai sai mai sei rei kan sen shin ken"
)


def respellings(spoken: Mapping[str, str], rng: random.Random) -> Iterator[tuple[str, str]]:
    """Dropped g's, elisions and old, British, slang and stretched spellings, with phonemes."""
    common = [word for word in top_n_list("en", 50_000) if len(word) > 3 and word in spoken]
    for spelling, respelling, sounds, new_sounds, share in _RESPELLINGS:
        for word in filter(re.compile(spelling).search, common):
            if re.search(sounds, spoken[word]) and rng.random() < share:
                yield re.sub(spelling, respelling, word), re.sub(sounds, new_sounds, spoken[word])


def compounds(spoken: Mapping[str, str], rng: random.Random) -> Iterator[tuple[str, str]]:
    """Coinages such as "codebase", where a silent e hides in the middle of a word."""
    short = [
        word
        for word in top_n_list("en", 9000)[150:]
        if 3 < len(word) < 8 and word.isalpha() and 0 < count_vowels(spoken.get(word, "")) < 3
    ]
    heads = [word for word in short if not word.endswith(("s", "ed", "ing", "ly"))]
    tails = [word for word in short if count_vowels(spoken[word]) == 1]
    for _ in range(4000):
        head, tail = rng.choice(heads), rng.choice(tails)
        if tail[0] not in "aeiouh":
            yield head + tail, f"{spoken[head]} {spoken[tail].replace('1', '2')}"


def initialisms(rng: random.Random) -> Iterator[tuple[str, str]]:
    """Letters that are said by name, as no syllable could hold them. CMUdict has few."""
    initials = [word[0] for word in top_n_list("en", 9000)[150:] if "a" <= word[0] <= "z"]
    for _ in range(2500):
        letters = "".join(rng.choices(initials, k=rng.choice((3, 3, 4))))
        if not is_pronounceable(letters):
            yield letters, spelled(letters)[0].phonemes


def romaji(rng: random.Random) -> Iterator[tuple[str, ...]]:
    """Made-up Japanese words, in syllables: haiku borrow many, and they sound every e."""
    kana = _KANA.split()
    for _ in range(4000):
        syllables = rng.choices(kana, k=rng.choice((3, 4, 4, 5)))
        if rng.random() < 0.2:
            syllables[0] = rng.choice("aiuo")
        if re.search("k[auo]|tsu|shi|z[au]|y[ou]|ji|fu", "".join(syllables)):
            yield tuple(syllables)
