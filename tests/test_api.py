import doctest
from pathlib import Path

import pytest

import syllabify_lsp
from syllabify_lsp import SyllabifyError, api, check, count, pronounce, scan
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.pronouncer import load_pronouncer
from syllabify_lsp.models.weights import save_network

WRONG = "Rain on the tin roof\na kettle starts to sing\nnobody gets up"


def test_the_manuals_examples_are_true():
    manual = Path(__file__).parents[1] / "docs" / "python.md"
    text = manual.read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, manual.name, str(manual), 0)
    results = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert results.attempted
    assert not results.failed


def test_count_gives_the_lines_that_have_words():
    rows = count("---\ntitle: Tea\n---\n\nthe *fire*\n", path="a.md")
    assert rows == [("a.md", 5, "the fire", 2, [2, 3])]
    assert count("") == []


def test_check_takes_the_form_from_the_argument_or_the_path():
    far_off = "one\ntwo\nthree"
    assert check(far_off) == []
    assert len(check(far_off, form="haiku")) == len(check(far_off, path="a.haiku")) == 3
    assert check(WRONG, form="free") == []


def test_settings_are_a_mapping_or_a_file_and_are_never_looked_for(tmp_path, monkeypatch):
    (tmp_path / "syllabify.toml").write_text("[words]\nsing = 2")
    monkeypatch.chdir(tmp_path)
    assert len(check(WRONG, path="a.haiku")) == 1
    assert check(WRONG, settings=tmp_path / "syllabify.toml") == []
    assert check(WRONG, settings={"words": {"sing": 2}}) == []


def test_scan_gives_each_poem():
    poems = scan(
        f"{WRONG}\n\n\nThe sun has set behind the hill\nAnd all the world is dark and still"
    )
    assert [poem.line for poem in poems] == [1, 6]
    assert (poems[1].metre, poems[1].feet) == ("iambic", 4)
    assert [line.rhyme for line in poems[1].lines] == ["a", "a"]


@pytest.mark.parametrize(
    ("word", "usual", "possible"),
    [("Whisper", 2, [2]), ("fire-hour", 2, [2, 3, 4]), ("21", 3, [3])],
)
def test_pronounce_agrees_with_itself_and_with_count(word, usual, possible):
    said = pronounce(word)
    assert (said.count, said.possible) == (usual, possible) == count(word)[0][3:]
    for syllables, stress, phonemes, _ in said.readings:
        assert len(syllables) == len(stress) == sum(map(str.isdigit, phonemes))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: check(WRONG, form="hiaku"), 'did you mean "haiku"'),
        (lambda: count("a", settings={"wrods": {}}), 'did you mean "words"'),
        (lambda: count("a" * 200_000), "limit"),
        (lambda: pronounce("a" * 200_000), "limit"),
        (lambda: pronounce("..."), "no English word"),
    ],
)
def test_bad_input_raises_our_error(call, message):
    with pytest.raises(SyllabifyError, match=message):
        call()


def test_the_package_lists_what_it_loads_late():
    assert set(syllabify_lsp.__all__) <= set(dir(syllabify_lsp))
    assert not hasattr(syllabify_lsp, "nothing")


def test_equal_settings_share_an_engine(monkeypatch):
    made = []
    monkeypatch.setattr(api, "Engine", lambda settings: made.append(settings) or Engine(settings))
    settings = {"words": {"pond": 7}, "exclude": ["drafts/"], "forms": {"*.txt": "haiku"}}
    assert [count("pond", settings=dict(settings))[0].count for _ in range(3)] == [7, 7, 7]
    settings["words"]["pond"] = 8
    assert count("pond", settings=settings)[0].count == 8
    assert len(made) == 2


def test_a_changed_settings_file_or_weights_file_is_noticed(tmp_path):
    weights, about = load_pronouncer(None)
    save_network(tmp_path / "mine.weights", "pronouncer", weights, about)
    settings = tmp_path / "syllabify.toml"
    for syllables in (2, 3):
        settings.write_text(f'weights = "mine.weights"\n[words]\npond = {syllables}\n')
        assert count("pond glorp", settings=settings)[0].count == syllables + 1
    swapped = weights | {"nuclei": weights["nuclei"][:, [1, 0, 2, 3]]}  # it counts consonants
    save_network(tmp_path / "mine.weights", "pronouncer", swapped, about)
    assert count("glorp", settings=settings)[0].count == 4


@pytest.mark.parametrize("above", [0, 998, 999, 1000])
def test_a_doubtful_line_follows_its_neighbour_anywhere_in_a_long_text(above):
    assert count("sans souci")
    assert len(count("the pond\n" * above + "où est la plume de ma tante\nsans souci")) == above
