import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.prosody.rhyme import score
from syllabify_lsp.prosody.rhyme.rhymer import Rhymer, letters_of
from syllabify_lsp.speech.phonemizer import Phonemizer

PHONEMIZER = Phonemizer()
RHYMER = Rhymer(PHONEMIZER)


def scheme(stanzas):
    return list(map(letters_of, RHYMER.labels(stanzas)))


def labels(poem):
    """Of a poem given as its end words, with "/" between stanzas."""
    return scheme([PHONEMIZER.read(stanza.split()) for stanza in poem.split("/")])


@pytest.mark.parametrize(
    ("poem", "expected"),
    [
        ("day night way light", "abab"),
        ("wall sea cool free", "abcb"),
        ("beard feared hen wren beard", "aabba"),
        ("love mind prove find", "abab"),
        ("eye rest memory best", "abab"),
        ("day home way alone", "abab"),
        ("law town bore down", "abab"),
        ("river stone morning apple window", "abcde"),
        ("sun red dun head white cheeks delight reeks know sound go ground rare compare",
         "ababcdcdefefgg"),
        ("night day light / right they night", "abaaba"),
        ("know though here snow / queer near lake year", "aababbcb"),
        ("day way / night light", "aabb"),
    ],
)  # fmt: skip
def test_schemes(poem, expected):
    assert "".join(labels(poem)) == expected


def test_a_near_rhyme_counts_only_where_the_stanza_asks_for_one():
    assert labels("day come way home")[1::2] == ["b", "b"]
    assert len(set(labels("come river apple window morning garden table home"))) == 8


def test_labels_go_on_past_z():
    assert scheme([[()] * 28])[24:] == ["y", "z", "aa", "ab"]


def test_an_empty_poem_has_no_labels():
    assert scheme([]) == scheme([[]]) == []


@settings(max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from(["day", "way", "love", "prove", "it", "", "pow'r", "7"]))))
def test_each_line_gets_a_label_and_new_labels_come_in_order(stanzas):
    found = scheme([PHONEMIZER.read(lines) for lines in stanzas])
    assert len(found) == sum(map(len, stanzas))
    distinct = list(dict.fromkeys(found))
    assert distinct == sorted(distinct, key=lambda label: (len(label), label))


def test_damaged_weights_are_named(tmp_path, monkeypatch):
    (tmp_path / "rhyme.bin").write_bytes(b"\x1f\x8b cut short")
    monkeypatch.setattr(score, "WEIGHTS", str(tmp_path / "rhyme.bin"))
    with pytest.raises(SyllabifyError, match=r"rhyme\.bin: the file is missing or damaged"):
        score.load_weights()


@pytest.mark.parametrize("ends", ["day zorblay moon stone", "moon stone day zorblay"])
def test_no_sounds_are_guessed_ahead_for_an_ending_that_rhymes_as_it_is_spelled(ends, monkeypatch):
    phonemizer, guessed = Phonemizer(), []
    lines = Prosody(phonemizer).reader.roughly([*ends.split(), "frobbick"])
    monkeypatch.setattr("syllabify_lsp.prosody.rhyme.rhymer.LEAST_BATCH", 1)
    monkeypatch.setattr(phonemizer, "read", guessed.extend)
    Rhymer(phonemizer).sound_ahead(lines)
    assert guessed == ["frobbick"]
