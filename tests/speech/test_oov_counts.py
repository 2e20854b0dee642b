"""The counts that are worked out ahead must be those that the rules and networks would give."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from syllabify_lsp.caches import Cache
from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.models.pronouncer import load_pronouncer
from syllabify_lsp.models.weights import save_network
from syllabify_lsp.speech.glossary import Glossary
from syllabify_lsp.speech.lexicon.dictionary import load_lexicon
from syllabify_lsp.speech.lexicon.oov_counts import OOV_COUNTS, OovCounts, load_oov_counts
from syllabify_lsp.speech.phonemizer import Phonemizer
from syllabify_lsp.speech.skim import Skimmer
from trainer.words.guesses import guesses


def test_the_table_is_as_new_as_the_weights_and_the_rules():
    words = list(load_oov_counts())[::250]
    assert len(words) > 2000
    assert dict(guesses(words)) == {word: load_oov_counts().guess(word) for word in words}


def test_the_glossary_is_as_new_as_the_rules():
    ready = load_oov_counts()
    words = ready._sections["everyday"].decode().split(" ")[1:]  # the first parts lines
    kept = ready.glossary._values[1:].tolist()
    skim = Skimmer([], ready.guess)
    assert len(words) > 80_000
    assert skim(words) == kept == skim([word.capitalize() for word in words])


def test_a_long_text_is_counted_alike_with_the_glossary():
    random = Random(0)
    words = [*list(load_lexicon())[::2], *list(load_oov_counts())[::400]]
    shapes = [str, str, str, str, str.capitalize, str.upper, "{}'s".format, "({}),".format]
    lines = [" ".join(random.sample(words, 6)) for _ in range(6000)]
    lines += [random.choice(shapes)(word) for word in random.sample(words, 3000)]
    lines += ["", "a\tb\fc\rd", "pond\0 \0", "`pond @pond", "“café—au lait”", "x" * 40]
    warm = Phonemizer()
    warm.warm_up()
    assert warm.tally(lines) == Phonemizer().tally(lines)


def test_the_glossary_takes_only_whole_words():
    glossary = Glossary(b"pond conversational conversation", bytes([0, 1, 2]), list("abc"))
    text = b"  Pond pond ponds pon POND conversation conversationalist conversational"
    found = glossary.look_up(text, Cache(bytes.decode))
    assert found == ["a", "a", "ponds", "pon", "POND", "c", "conversationalist", "b"]
    assert glossary.look_up(b"", {}) == []


def test_the_users_own_words_overrule_the_glossary():
    phonemizer = Phonemizer({"pond": (3,)})
    phonemizer.warm_up()
    assert {it.usual for it in phonemizer.tally(["an old pond"] * 500)} == {5}


def test_a_damaged_table_is_named(tmp_path):
    whole = Path(OOV_COUNTS).read_bytes()
    (tmp_path / "oov-counts.bin").write_bytes(whole[:1000] + bytes(8) + whole[1008:])
    with pytest.raises(SyllabifyError, match=r"oov-counts\.bin: .* damaged"):
        OovCounts(str(tmp_path / "oov-counts.bin"))


def test_a_common_word_outside_the_lexicon_needs_no_network():
    script = (
        "import sys, syllabify_lsp as s;"
        "print(s.count('plenteous contumacy')[0].count, 'numpy' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "7 False\n"


def test_the_users_own_weights_overrule_the_table(tmp_path):
    weights, about = load_pronouncer(None)
    doubled = weights | {"nuclei": weights["nuclei"][:, [0, 2, 1, 3]]}
    save_network(tmp_path / "doubled.weights", "pronouncer", doubled, about)
    lines = ["midriff", "(midriff)[1]"]
    assert [it.usual for it in Phonemizer().tally(lines)] == [2, 2]
    own = Phonemizer(weights=str(tmp_path / "doubled.weights"))
    assert [it.usual for it in own.tally(lines)] == [4, 4]
