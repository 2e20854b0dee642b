import pytest

from syllabify_lsp.assist.fixes.grammar import tag_line
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus
from trainer.thesaurus import inflection

THESAURUS = Thesaurus()
IRREGULAR = {"sing": ["sang", "sung"], "fly": ["flew", "flown"], "leaf": ["leaves"]}
IRREGULAR["feed"] = ["fed", "feed"]


@pytest.mark.parametrize(
    ("lemma", "part", "forms"),
    [
        ("sing", "v", "sing sings sang sung singing"),
        ("fly", "v", "fly flies flew flown flying"),
        ("feed", "v", "feed feeds fed fed feeding"),
        ("fade", "v", "fade fades faded faded fading"),
        ("leaf", "n", "leaf leaves"),
        ("branch", "n", "branch branches"),
        ("happy", "a", "happy happier happiest"),
    ],
)
def test_inflection(lemma, part, forms):
    inflected = inflection.inflect(lemma, part, IRREGULAR.get(lemma, []), Lexicon())
    assert " ".join(inflected.values()) == forms


def test_synonyms_are_inflected_alike():
    synonyms = {usage.tag: dict(usage.synonyms) for usage in THESAURUS.usages("began")}
    assert "started" in synonyms["past"]


def test_wordnet_gives_synonyms_for_words_that_the_list_lacks():
    assert "lawyer" in dict(THESAURUS.usages("attorney")[0].synonyms)


def test_words_that_the_lexicon_adds_to_cmudict_are_there():
    assert "envious" in dict(THESAURUS.usages("covetous")[0].synonyms)


def test_pairs():
    assert THESAURUS.is_set_phrase("ice", "cream")
    assert not THESAURUS.is_set_phrase("the", "moon")


@pytest.mark.parametrize(("line", "tag"), [("the leaves", "nouns"), ("she leaves", "verbs")])
def test_neighbours_settle_a_part_of_speech(line, tag):
    assert tag_line(line, THESAURUS)[1].chance(tag) > 0.9
