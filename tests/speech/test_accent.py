"""British English. The expected readings are a model's."""

import json
import subprocess
import sys

import pytest

from syllabify_lsp import SyllabifyError, count, pronounce
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.settings.values import Settings

ENGINES = {accent: Engine(Settings(accent=accent)) for accent in ("any", "us", "gb")}
GB = {"accent": "gb"}


@pytest.mark.parametrize(
    ("word", "ipa"),
    [
        ("car", "kɑː"),
        ("hot", "hɒt"),
        ("bath", "bɑːθ"),
        ("here", "hɪə"),
        ("story", "ˈstɔːɹi"),
        ("sorry", "ˈsɒɹi"),
        ("fire", "faɪə"),
        ("tune", "tjuːn"),
        ("tomatoes", "təˈmɑːtəʊz"),
        ("ballet", "ˈbæleɪ"),
        ("cemetery", "ˈsɛmɪtɹi"),
        # Britfone has none of these, and the lexicon lacks the last two.
        ("lark", "lɑːk"),
        ("hawthorn", "ˈhɔːˌθɔːn"),
        ("throb", "θɹɒb"),
        ("snorker", "ˈsnɔːkə"),
        ("glob's", "ɡlɒbz"),
    ],
)
def test_british_ipa(word, ipa):
    assert pronounce(word, settings=GB).readings[0].ipa == ipa


def test_british_phonemes_have_no_silent_r():
    said = [pronounce(word, settings=GB).readings[0].phonemes for word in ("law", "hot", "hair")]
    assert said == ["L AO1", "HH OH1 T", "HH EH1 AX"]


@pytest.mark.parametrize(
    ("text", "accent", "usual", "possible"),
    [
        ("the cemetery gate", "us", 6, [6]),
        ("the cemetery gate", "any", 6, [5, 6]),
        ("the cemetery gate", "gb", 5, [5, 6]),
        ("the cemetery's gate", "gb", 5, [5, 6]),
        ("a blorbatory", "us", 5, [5]),
        ("a blorbatory", "any", 5, [4, 5]),
        ("a cloudberry", "us", 4, [4]),
        ("a cloudberry", "gb", 4, [3, 4]),
    ],
)
def test_counts_by_accent(text, accent, usual, possible):
    (line,) = count(text, settings={"accent": accent})
    assert (line.count, line.possible) == (usual, possible)
    assert pronounce(text, settings={"accent": accent}).possible == possible


@pytest.mark.parametrize(
    ("first", "second", "accents"),
    [
        ("laugh", "scarf", {"any", "gb"}),
        ("sauce", "horse", {"any", "gb"}),
        ("idea", "here", {"any", "gb"}),
        ("grass", "gas", {"any", "us"}),
        ("father", "bother", {"any", "us"}),
        ("flower", "hour", {"any", "us", "gb"}),
        ("cart", "cot", set()),
    ],
)
def test_a_perfect_rhyme_is_one_in_the_accent(first, second, accents):
    for accent, engine in ENGINES.items():
        kind = engine.prosody.rhymer.kind(*engine.phonemizer.read([first, second]))
        assert (kind == "perfect") == (accent in accents), accent


def test_the_option_overrules_the_file(tmp_path):
    (tmp_path / "syllabify.toml").write_text('accent = "us"\n')

    def rhymes(*options):
        command = [sys.executable, "-m", "syllabify_lsp", "rhyme", "door", *options]
        done = subprocess.run(
            [*command, "--output-format", "json"], cwd=tmp_path, capture_output=True, check=True
        )
        return {it["word"] for it in json.loads(done.stdout) if it["kind"] == "perfect"}

    assert {"law", "more"} <= rhymes("--accent", "gb")
    assert {"law", "more"} & rhymes() == {"more"}


def test_an_unknown_accent_is_an_error():
    with pytest.raises(SyllabifyError, match='accent: expected "any", "us" or "gb"'):
        count("a pond", settings={"accent": "uk"})
