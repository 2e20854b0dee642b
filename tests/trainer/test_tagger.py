"""How the choice of a homograph's reading is scored."""

from syllabify_lsp.speech.phonemizer import Phonemizer
from trainer.tagger.evaluate import first_readings, is_nearest
from trainer.tagger.wikipedia import Sentence

NOUN, VERB = "R EH1 K ER0 D", "R AH0 K AO1 R D"


def test_a_reading_is_right_only_if_it_is_nearest_to_its_label():
    assert is_nearest("R IH0 K AO1 R D", VERB, {NOUN, VERB})
    assert not is_nearest("R IH0 K AO1 R D", NOUN, {NOUN, VERB})
    assert not is_nearest("", NOUN, {NOUN})


def test_the_labelled_word_is_found_among_others_like_it():
    text = "They record a new record."
    cases = [Sentence(text, 5, "record", VERB), Sentence(text, 18, "record", NOUN)]
    assert [(case.place, case.sense) for case in cases] == [(1, 1), (4, 0)]
    said = first_readings(Phonemizer(), cases, alone=False)
    assert all(
        is_nearest(it, case.phonemes, {NOUN, VERB}) for it, case in zip(said, cases, strict=True)
    )
