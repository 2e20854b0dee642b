import pytest

from syllabify_lsp.assist.rhymes import find_rhymes
from syllabify_lsp.container import Table, pack_table
from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.settings.values import Settings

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
    found = rhymes("moon", syllables=2)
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


def test_each_reading_has_its_rhymes():
    assert {"bed", "seed"} <= rhymes("read").keys()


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
