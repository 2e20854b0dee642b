import pytest

from syllabify_lsp.assist.rhyming.finder import find_rhymes
from syllabify_lsp.assist.rhyming.search import Query, search_rhymes
from syllabify_lsp.container import Table, pack_table
from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.settings.values import Settings
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from trainer.rhyme.index import rows

ENGINE = Engine(Settings())


def rhymes(text, **options):
    ((word,),) = ENGINE.phonemizer.read([text])
    return {rhyme.word: rhyme for rhyme in find_rhymes(ENGINE.rhyme_index, word, **options)}


def test_the_commonest_come_first():
    words = list(rhymes("light"))
    assert words.index("night") < words.index("bright") < words.index("blight")


def test_a_word_is_no_rhyme_for_itself():
    assert "light" not in rhymes("Light", near=True)


def test_a_repeated_sound_is_marked():
    found = rhymes("light")
    assert [found[word].kind for word in ("flight", "delight", "moonlight")] == [
        "perfect",
        "identical",
        "identical",
    ]


def test_syllables_and_stress():
    (words,) = ENGINE.phonemizer.read(["moon"])
    found = {it.word: it for it in search_rhymes(words, Query(syllables=2), ENGINE)}
    assert {rhyme.syllables for rhyme in found.values()} == {2}
    assert found["balloon"].stress == "01"


def test_near_rhymes_come_only_when_asked_for_and_last():
    assert "line" not in rhymes("time")
    found = rhymes("time", near=True)
    assert found["line"].kind == "near"
    nearness = [rhyme.kind == "near" for rhyme in found.values()]
    assert nearness == sorted(nearness)


@pytest.mark.parametrize(("word", "first"), [("temperate", "date"), ("eternity", "free")])
def test_a_light_ending_is_first_offered_stressed_ones(word, first):
    near = [text for text, rhyme in rhymes(word, near=True).items() if rhyme.kind == "near"]
    assert first in near[:10]


@pytest.mark.parametrize(
    ("word", "close", "far"),
    [
        ("orange", ["porridge", "storage"], ["forms", "platforms"]),
        ("tissue", ["issue"], ["to"]),
        ("statue", ["statute"], ["to"]),
        ("girl", ["world"], ["care"]),
        ("purple", ["circle", "turtle"], ["people"]),
        ("month", ["once"], ["moon"]),
        ("window", ["widow"], ["so"]),
    ],
)
def test_near_rhymes_are_near(word, close, far):
    found = list(rhymes(word, near=True))
    firsts = [*rhymes(word), *[it for it in found if it not in rhymes(word)][:8]]
    assert set(close) <= set(firsts)
    assert set(far).isdisjoint(firsts)


@pytest.mark.parametrize(
    ("word", "answer"),
    [("sea", "liberty"), ("distress", "tenderness"), ("approve", "love"), ("victory", "die")],
)
def test_the_licences_of_older_verse_are_listed(word, answer):
    assert rhymes(word, near=True)[answer].kind == "near"


@pytest.mark.parametrize(("word", "crude"), [("heart", "fart"), ("grass", "ass"), ("drum", "bum")])
def test_crude_words_come_last(word, crude):
    assert crude in list(rhymes(word))[-3:]


def test_each_reading_has_its_rhymes():
    assert {"bed", "seed"} <= rhymes("read").keys()


def test_the_index_says_words_as_the_lexicon_does():
    assert rhymes("layer")["player"].syllables == 2
    assert rhymes("quibbling")["sibling"].syllables == 2
    assert rhymes("tune")["autoimmune"].syllables == 4


def test_a_sample_of_the_index_is_what_the_lexicon_gives_today():
    lexicon, index = Lexicon(accent="us"), ENGINE.rhyme_index
    keys = {key for key, _ in rows(dict.fromkeys(sorted(lexicon)[::50], 0), lexicon)}
    keys = {key for key in keys if not key.startswith("~")}  # those list rimes, and not words
    stored = {(key, row.partition(",")[2]) for key in keys for row in index.look_up(key)}
    words = {row.partition(",")[0] for _, row in stored}
    fresh = {(key, row.partition(",")[2]) for key, row in rows(dict.fromkeys(words, 0), lexicon)}
    assert len(words) > 20_000
    assert stored == {(key, row) for key, row in fresh if key in keys}


def test_a_made_up_word():
    assert "sparkle" in rhymes("snarkle")


def test_a_weak_last_syllable_is_no_perfect_rhyme():
    assert "go" not in rhymes("meadow")
    assert "ability" not in rhymes("sea")
    assert rhymes("rainbow", near=True)["snow"].kind == "near"


@pytest.mark.parametrize(
    ("word", "unwanted"),
    [
        ("light", "dwight"),
        ("shared", "jared"),
        ("day", "mckay"),
        ("sea", "tv"),
        ("flag", "fag"),
        ("witch", "bitch"),
    ],
)
def test_no_surnames_abbreviations_or_slurs(word, unwanted):
    found = {each.lower() for each in rhymes(word, near=True)}
    assert found
    assert unwanted not in found


def test_a_table_gives_back_its_rows(tmp_path):
    (tmp_path / "table").write_bytes(pack_table([("a", "1"), ("a", "2"), ("ab", "3")]))
    assert sorted(Table(str(tmp_path / "table")).look_up("a")) == ["1", "2"]
    assert Table(str(tmp_path / "table")).look_up("\ud800") == []


@pytest.mark.parametrize("contents", [None, b"", pack_table([("a", "1")])[:-1]])
def test_a_missing_or_damaged_table_is_named(tmp_path, contents):
    if contents is not None:
        (tmp_path / "table").write_bytes(contents)
    with pytest.raises(SyllabifyError, match=r"table: .*reinstall"):
        Table(str(tmp_path / "table")).look_up("a")
