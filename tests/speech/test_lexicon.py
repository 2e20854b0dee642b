import re
from pathlib import Path
from typing import get_args

import pytest

from syllabify_lsp.core import Accent, SyllabifyError
from syllabify_lsp.speech import table
from syllabify_lsp.speech.ipa import to_ipa
from syllabify_lsp.speech.lexicon.dictionary import LEXICON, Lexicon
from syllabify_lsp.speech.normalize.abbreviations import expand
from trainer.lexicon.compiling import Entry, pack
from trainer.lexicon.entries import entries
from trainer.lexicon.slips import agreeing_with_stems, inflections_after
from trainer.lexicon.splitting import Splitter
from trainer.lexicon.variants import VARIANTS, with_variants
from trainer.words.sources import count_vowels, pronunciations


def test_the_shipped_lexicon_is_what_its_sources_give():
    lexicon, expected = Lexicon(accent="us"), entries()
    assert set(lexicon) == set(expected)
    for word, pronounced in expected.items():
        readings = lexicon.readings(word)
        assert [reading.phonemes for reading in readings] == pronounced, word
        assert lexicon.counts(word) == tuple(dict.fromkeys(map(count_vowels, pronounced))), word
        assert all(len(r.syllables) == len(r.stress) and all(r.syllables) for r in readings), word


def test_an_inflection_is_mended_only_where_the_network_agrees_with_its_stem():
    listed = {
        "meme": ["M IY1 M"],
        "memes": ["M EH1 M Z"],
        "say": ["S EY1"],
        "says": ["S EH1 Z"],
        "lamp": ["L AE1 P"],
        "lamps": ["L AE1 M P S"],
    }
    guesses = {word: said[0] for word, said in listed.items()}
    guesses |= {"memes": "M IY1 M Z", "lamp": "L AE1 M P"}
    mended = agreeing_with_stems(listed, lambda asked: [guesses[word] for word, _ in asked])
    assert {word: said[0] for word, said in mended.items()} == guesses


def test_an_inflection_follows_a_stem_that_is_mended():
    listed = {"email": ["IY0 M EY1 L"], "emails": ["IY0 M EY1 L Z"], "emailed": ["EH1 M AH0 L D"]}
    assert inflections_after("email", ["IY1 M EY2 L"], listed) == {"emails": ["IY1 M EY2 L Z"]}
    assert inflections_after("nee", ["N EY1"], {"nee": ["N IY1"], "need": ["N IY1 D"]}) == {}


@pytest.mark.parametrize(
    ("word", "stress"),
    [
        *[("probably", "100"), ("selfies", "10"), ("meadow", "10"), ("radiant", "100")],
        *[("rainbow", "12"), ("scarecrow", "12"), ("toothbrush", "12"), ("emailed", "12")],
    ],
)
def test_a_light_stress_stands_only_where_it_is_heard(word, stress):
    assert Lexicon().readings(word)[0].stress == stress


def test_no_word_has_two_main_stresses():
    lexicon = Lexicon()
    readings = [reading for word in list(lexicon)[::7] for reading in lexicon.readings(word)]
    assert [reading for reading in readings if reading.stress.count("1") > 1] == []


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.example)
def test_each_variant_changes_its_example(variant):
    said = with_variants(variant.example, pronunciations()[variant.example])
    others = [re.sub(variant.sounds, variant.other, phonemes) for phonemes in said]
    assert re.search(variant.spelling, variant.example)
    assert others != said
    assert set(map(count_vowels, others)) <= set(map(count_vowels, said))


@pytest.mark.parametrize(
    "split",
    [
        *("some·thing", "be·tween", "does·n't", "his·to·ry", "ba·by", "awe·struck", "fox·'s"),
        *("par·ty", "cen·ter", "land·scape", "mort·gage", "no·where", "up·on", "for·eign"),
        *("be·yond", "be·gin", "in·di·vid·u·al", "de·spair", "crowd·ing", "pris·m"),
    ],
)
def test_common_words_are_split_as_in_print(split):
    assert "·".join(Lexicon().readings(split.replace("·", ""))[0].syllables) == split


def test_the_splitter_follows_the_style_that_it_is_shown(monkeypatch):
    monkeypatch.setattr("trainer.lexicon.splitting._NETWORK_WEIGHT", 0)
    known = pronunciations()
    words = [word for word in known if re.fullmatch("[a-z][aeiou](tt|pp|nn)er", word)]
    listed = {word: known[word] for word in [*list(known)[::600], *words]}
    for cut in 3, 4:
        splitter = Splitter(listed, {})
        splitter.learn({word: (word[:cut], word[cut:]) for word in words if word != "better"})
        (split,) = splitter.splits([("better", "B EH1 T ER0")], {}, {}).values()
        assert split == ("better"[:cut], "better"[cut:])


def test_a_packed_lexicon_reads_back(tmp_path):
    path = tmp_path / "lexicon.bin"
    pronounced = {"fire": ["F AY1 R", "F AY1 ER0"], "tv": ["T IY2 V IY1"]}
    pairs = [(word, phonemes) for word, said in pronounced.items() for phonemes in said]
    splits = dict(zip(pairs, [("fire",), ("fi", "re"), ("tv", "")], strict=True))
    counts = {"fire": [1, 2], "tv": [2]}
    entries = {
        word: Entry(said, (), dict.fromkeys(get_args(Accent), counts[word]))
        for word, said in pronounced.items()
    }
    path.write_bytes(pack(entries, splits, {"agua": 5}))
    lexicon = Lexicon(str(path))
    assert (lexicon.counts("fire"), lexicon.counts("ice")) == ((1, 2), ())
    assert lexicon.readings("tv")[0].syllables == ("t", "v")
    assert 5 < lexicon.frequency("fire") < 6
    assert (lexicon.languages("agua"), lexicon.languages("fire")) == (5, 0)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:40], lambda data: data[:5000] + b"?!" + data[5002:]],
    ids=["empty", "cut short", "altered"],
)
def test_a_damaged_lexicon_is_named(tmp_path, damage):
    path = tmp_path / "lexicon.bin"
    path.write_bytes(damage(Path(LEXICON).read_bytes()))
    with pytest.raises(SyllabifyError, match=re.escape(str(path))):
        Lexicon(str(path))


def test_a_missing_table_is_named():
    with pytest.raises(SyllabifyError, match=r"absent\.tsv"):
        table.load_table("absent")


def test_every_row_of_the_table_is_made_of_words():
    for key in table.load_table("abbreviations"):
        text, _, tag = key.partition(" ")
        ways = expand(text, [tag])
        words = [part for way in ways for part in way if isinstance(part, str)]
        assert ways and all(re.fullmatch("[a-z']+", word) for word in words), key


@pytest.mark.parametrize(
    ("phonemes", "ipa"),
    [("W IH1 S P ER0", "ˈwɪspɚ"), ("D IH0 S T R OY1", "dɪˈstɹɔɪ"), ("P AA1 N D", "pɑnd")],
)
def test_ipa(phonemes, ipa):
    assert to_ipa(phonemes) == ipa
