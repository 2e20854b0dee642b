import pytest

from syllabify_lsp import SyllabifyError, check, count, pronounce, scan
from syllabify_lsp.speech.phonemizer import Phonemizer

WORDS = {
    "fire": (2,),
    "Zorblax": (3, 2),
    "hi": (2,),
    "re-up": (3,),
    "Yahoo!": (3,),
    "café": (1,),
    "42": (1,),
    "um": (0,),
}


# The usual count, then the others.
COUNTS = {
    "fire": [2],
    "“FIRE!”": [2],
    "fire's fires": [4],
    "zorblax": [3, 2],
    "Zorblax’s": [4, 3],
    "his": [1],
    "re-up, up": [4],
    "Yahoo!": [3],
    "cafe\u0301": [1],
    "42": [1],
    "um well": [1],
}


@pytest.mark.parametrize(("line", "counts"), COUNTS.items())
def test_the_users_counts_overrule_all_others(line, counts):
    phonemizer = Phonemizer(WORDS)
    (tally,), (words,) = phonemizer.tally([line]), phonemizer.read([line])
    assert (tally.usual, tally.possible) == (counts[0], sorted(counts))
    assert sum(len(word.readings[0].syllables) for word in words) == counts[0]


def test_a_reading_that_the_user_chose_keeps_its_sounds():
    ((word,),) = Phonemizer(WORDS).read(["fire"])
    assert [(r.phonemes, r.source) for r in word.readings] == [("F AY1 ER0", "user")]


SAID = {
    "words": {
        "garage": "GA-rage",
        "siobhan": "SH AH0 V AO1 N",
        "blorch": "b l ao1 r k",
        "caress": "CAR-ess",
        "irene": "I-RE-ne",
        "record": "REC-ord",
        "hop": "HH OW1 P",
        "caramel": ["CAR-a-mel", "K AA1 R M AH0 L"],
        "node.js": "NODE-j-s",
    }
}


@pytest.mark.parametrize(
    ("word", "split", "stress", "sounds"),
    [
        ("Garage", "Ga-rage", "10", "G AE1 R"),
        ("garages", "ga-rag-es", "100", "G AE1 R"),
        ("garaged", "ga-raged", "10", "G "),
        ("caressing", "car-ess-ing", "100", "K AE1 R"),
        ("caressed", "car-essed", "10", "K AE1 R"),
        ("Irene", "I-re-ne", "010", ""),
        ("Siobhán", None, "01", "SH AH0 V AO1 N"),
        ("Siobhan’s", None, "01", "SH AH0 V AO1 N Z"),
        ("blorchs", "blorchs", "1", "B L AO1 R K S"),
        ("blorched", "blorched", "1", "B L AO1 R K T"),
        ("blorching", None, "10", "B L AO1 R K IH0 NG"),
        ("records", "rec-ords", "10", "R EH1 K"),
        ("recorded", "re-cord-ed", "010", "R "),
        ("hoped", "hoped", "1", "HH OW1 P T"),
        ("Node.js", "Node.-j-s", "100", "N OW1 D"),
    ],
)
def test_a_split_or_arpabet_holds_for_a_word_and_its_inflections(word, split, stress, sounds):
    usual = pronounce(word, settings=SAID).readings[0]
    assert split in (None, "-".join(usual.syllables))
    assert usual.stress.replace("2", "0") == stress
    assert usual.phonemes.startswith(sounds)
    assert count(word, settings=SAID)[0].count == len(stress)


def test_a_list_gives_each_reading():
    assert pronounce("caramel", settings=SAID).possible == [2, 3]


def test_scan_marks_the_users_stress_whatever_the_context():
    (line,) = scan("We record the garage", settings=SAID)[0].lines
    assert line.stress[1:] == "+--+-"


def test_the_metre_rule_takes_the_users_stress():
    line = "I left the car inside the cold garage"
    assert not check(line, form="iambic-pentameter")
    assert [p.rule for p in check(line, form="iambic-pentameter", settings=SAID)] == ["metre"]


def test_the_rhyme_rule_takes_the_users_sounds():
    couplet = "I set the table with a knife and fork\nand waited for the coming of the zib"
    said = {"words": {"zib": "Z AO1 R K"}}
    assert [problem.rule for problem in check(couplet, form="couplet")] == ["rhyme"]
    assert not check(couplet, form="couplet", settings=said)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("ga-rage", "main stress in capitals"),
        ("GA-RAGE", "main stress in capitals"),
        ("GA-ridge", "does not spell the word"),
        ("GA--rage", "is empty"),
        ("G AE R AA0 ZH", "the vowel AE needs its stress"),
        ("G AE1 RR", '"RR" is no phoneme'),
        ("G R", "no vowel"),
        ("", "no vowel"),
        ("2", "expected a count"),
        ([2, 1.5], "expected a syllable count"),
    ],
)
def test_a_bad_pronunciation_is_an_error_that_names_the_word(value, message):
    with pytest.raises(SyllabifyError, match=f'words."garage": .*{message}'):
        count("a pond", settings={"words": {"garage": value}})
