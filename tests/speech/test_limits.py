"""Text far beyond a poem's. Work that grew with the square of these would never end."""

import subprocess
import sys


def test_a_line_of_60_000_words_with_two_readings_each(phonemizer):
    line = "fire " * 60_000
    (tally,) = phonemizer.tally([line])
    assert (tally.usual, tally.possible) == (60_000, list(range(60_000, 120_001)))
    assert len(phonemizer.read([line])[0]) == 60_000


def test_a_number_of_20_000_digits_is_read_digit_by_digit(phonemizer):
    line = "17" * 10_000
    assert phonemizer.tally([line])[0].possible == [30_000]
    assert len(phonemizer.read([line])[0][0].readings[0].syllables) == 30_000


def test_a_word_of_1000_letters_is_not_clipped(phonemizer):
    assert 300 <= phonemizer.tally(["blimpandor" * 100])[0].usual <= 310


def test_a_plain_haiku_loads_neither_numpy_nor_the_full_rules():
    program = """if True:
        import sys
        from syllabify_lsp.speech.phonemizer import Phonemizer
        lines = ["An old, silent pond—", "a frog doesn’t wait for me;", "splash! Silence again."]
        print([tally.usual for tally in Phonemizer().tally(lines)])
        print({"numpy", "syllabify_lsp.speech.normalize.tokens"} & set(sys.modules))
    """
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "[5, 7, 5]\nset()\n", run.stderr
