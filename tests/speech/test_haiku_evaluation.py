from trainer.haiku import broken, load_haiku, passes
from trainer.words.sources import counts

RIGHT = ("an old silent pond", "a kettle starts to whisper", "the snow keeps falling")
WRONG = ("an old silent pond", "a kettle starts to sing", "the snow keeps falling")


def test_loading(tmp_path):
    path = tmp_path / "lines.txt"
    path.write_text(" /  ".join(RIGHT) + " $\n\n")
    assert load_haiku(path) == [RIGHT]


def test_a_haiku_passes_only_with_three_right_lines(phonemizer):
    assert passes(phonemizer, [RIGHT, WRONG, RIGHT[:2]]) == [True, False, False]


def test_only_right_haiku_are_broken_and_each_by_one_syllable(phonemizer):
    poems = list(broken([RIGHT, WRONG], counts("train", "development", "held-out")))
    assert [[tally.usual for tally in phonemizer.tally(poem)] for poem in poems] == [
        [6, 7, 5], [4, 7, 5], [5, 8, 5], [5, 6, 5], [5, 7, 6], [5, 7, 4],
    ]  # fmt: skip
