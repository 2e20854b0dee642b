import itertools
import random
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from syllabify_lsp.models.predict import Predictor
from syllabify_lsp.models.pronouncer import load_pronouncer
from syllabify_lsp.models.weights import load_network
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from trainer.loop import Schedule, fit, run_interleaved, warm_up_and_decay
from trainer.replications import classifier, figures
from trainer.words import augment, evaluate, examples, sources
from trainer.words.align import align
from trainer.words.buckets import buckets_from, endless_steps, spoken
from trainer.words.evaluate import LexiconWithout
from trainer.words.examples import Example
from trainer.words.recipe import Recipe, Words, best_temperature, export, train_networks
from trainer.words.rescorers import NgramModel, train_joint
from trainer.words.sources import part_of
from trainer.words.teach import Teachers
from trainer.words.train import Settings

TINY = Settings(steps=3, width=48, layers=1, memory=16, dropout=0.1, letters=16)
EXAMPLES = [
    Example("pond", 1, ("pond",), ["P", "AA1", "N", "D"]),
    Example("silent", 2, ("si", "lent"), ["S", "AY1", "L", "AH0", "N", "T"]),
    Example("frogling", 2, ("frog", "ling"), None),
]


@pytest.fixture(scope="module")
def some_words():
    return dict(itertools.islice(sources.pronunciations().items(), 0, None, 25))


def test_letters_are_aligned_with_their_sounds(some_words):
    spoken = {word: said[0] for word, said in some_words.items() if len(word) < 7}
    aligned = align(spoken | {"box": "B AA1 K S", "lake": "L EY1 K", "w": "D AH1 B AH0 L Y UW0"})
    assert aligned["box"] == ["B", "AA1", "K S"]
    assert aligned["lake"] == ["L", "EY1", "K", ""]
    assert "w" not in aligned


def test_no_source_lets_a_held_out_word_into_training(some_words, monkeypatch):
    moby = {"un" + word: ("un", word) for word in some_words if word.isalpha()}
    monkeypatch.setattr(examples, "pronunciations", lambda: some_words)
    monkeypatch.setattr(examples, "hyphenations", lambda: moby)
    monkeypatch.setattr(examples, "align", lambda spoken: {})
    trained = examples.training_examples(seed=0)
    words = {example.word for example in trained}
    assert words & some_words.keys() and words & moby.keys() and words - {*some_words, *moby}
    real = examples.real_words(words)
    made_up = examples.made_up_words(real[::20], 5000, seed=0)
    assert set(made_up) - set(real)
    assert set(map(sources.part_of, [*words, *real, *made_up])) == {"train"}


def test_respellings_keep_their_sounds():
    spoken = {"falling": "F AO1 L IH0 NG", "loved": "L AH1 V D", "faded": "F EY1 D IH0 D"}
    rng = random.Random()
    rng.random = lambda: 0
    respelled = dict(augment.respellings(spoken, rng))
    assert respelled["fallin'"] == "F AO1 L IH0 N"
    assert respelled["lov'd"] == "L AH1 V D"
    assert "fad'd" not in respelled


def test_the_ngram_model_prefers_the_sounds_of_words_that_look_alike():
    said = {"gave": "G EY1 V _", "cave": "K EY1 V _", "have": "HH AE1 V _", "so": "S OW1"}
    rivals = {"save": "S EY1 V _"}, {"save": "S AE1 V _"}
    sounds = sorted(set(" ".join(said.values()).split()))

    def buckets(words):
        return buckets_from([Example(w, 1, None, s.split()) for w, s in words.items()], sounds)

    ngrams = NgramModel(spoken(buckets(said)))
    long, short = (ngrams.scores(it.letters, it.said) for (it,) in map(buckets, rivals))
    assert short < long < 0


def test_initialisms_are_what_no_syllable_could_hold():
    made_up = dict(augment.initialisms(random.Random(0)))
    assert len(made_up) > 1000 and made_up.keys().isdisjoint(["sat", "cap", "pits"])
    assert made_up["sbs"] == "EH2 S B IY2 EH1 S"


@pytest.mark.parametrize("seed", [0, 1])
def test_a_joint_model_prefers_what_it_was_taught(seed, tmp_path):
    sounds = sorted({sound for example in EXAMPLES[:2] for sound in example.sounds})
    taught = buckets_from(EXAMPLES[:2], sounds)
    settings = TINY._replace(steps=40, seed=seed, rate=0.02)
    (joint,) = run_interleaved(
        [train_joint(settings, len(sounds), taught, taught, tmp_path / "joint.pt")]
    )
    for letters, said in spoken(taught):
        rivals = joint.scores(letters, said.flip(1)), joint.scores(letters.flip(1), said)
        assert joint.scores(letters, said) > max(rivals) + 1


def test_a_word_with_only_a_count_is_sounded_in_that_many_syllables():
    network = load_pronouncer(None)
    sounds = network.about["sounds"]
    judge = SimpleNamespace(scores=lambda letters, said: torch.zeros(len(letters)))
    teachers = Teachers([network], [[judge]])
    for count in (2, 3):
        buckets = buckets_from([Example("milone", count, None, None), EXAMPLES[1]], sounds)
        ((_, (said,)),) = teachers.sounded(buckets)
        assert sum(sources.count_vowels(sounds[sound]) for sound in said) == count


def test_an_epoch_holds_each_word_once():
    buckets = [[torch.arange(12).view(6, 2)], [torch.arange(12, 24).view(4, 3)]]
    epoch = itertools.islice(endless_steps(buckets, letters=6, batches=2, seed=0), 2)
    seen = torch.cat([letters.flatten() for step in epoch for (letters,) in step])
    assert sorted(seen.tolist()) == list(range(24))


@pytest.mark.parametrize(
    "recipe",
    [Recipe(TINY), Recipe(TINY, [TINY, TINY._replace(recurrent=True)], [TINY] * 2, made_up=4)],
)
def test_the_runtime_serves_what_the_trainer_exports(recipe, tmp_path):
    words = Words(EXAMPLES, EXAMPLES[:2], ["pond", "silent"], [it.word for it in EXAMPLES])
    for kind, network in train_networks(recipe, words, tmp_path):
        export(network, kind, {"pond": 1}, tmp_path)
    reading = Predictor(str(tmp_path / "pronouncer.weights")).readings(["ponds"])[0][0]
    assert "".join(reading.syllables) == "ponds"
    assert len(reading.syllables) == len(reading.stress) > 0
    assert "grams" in load_network(tmp_path / "counter.weights", "counter").weights


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    def run(name, steps):
        torch.manual_seed(0)
        weight = torch.zeros(3, requires_grad=True)
        training = fit(
            {"weight": weight},
            [torch.optim.AdamW([weight], 0.1)],
            ([[torch.tensor(step)]] for step in range(steps)),
            lambda batch: (weight - batch * torch.rand(3)).square().sum(),
            lambda: float(weight.sum()),
            Schedule(steps=8, rate=warm_up_and_decay, checks=4),
            tmp_path / name,
        )
        return run_interleaved([training])[0]["weight"]

    broken_off = run("broken.pt", steps=5)
    assert run("broken.pt", 8).tolist() == run("whole.pt", 8).tolist() != broken_off.tolist()


def test_a_step_is_as_long_as_the_schedule_says(tmp_path):
    weight = torch.zeros(1, requires_grad=True)
    schedule = Schedule(steps=2, rate=lambda done: done, checks=1)
    optimiser, steps = torch.optim.SGD([weight], 1), itertools.repeat([()])
    training = fit({"": weight}, [optimiser], steps, weight.sum, float, schedule, tmp_path / "a.pt")
    assert run_interleaved([training])[0][""].item() == pytest.approx(-0.25 - 0.75)


def test_an_overconfident_network_is_softened():
    probabilities = np.array([[0, 0.99, 0.01]] * 10)
    assert best_temperature([(probabilities, [1] * 9 + [2])]) == pytest.approx(2.1)


def test_the_posts_preset_has_its_published_size():
    model = classifier.Classifier(classifier.PRESETS["post"])
    assert round(sum(weight.numel() for weight in model.parameters()), -5) == 5_300_000


def test_the_study_runs_once_and_is_drawn(tmp_path, monkeypatch):
    monkeypatch.setattr(classifier, "FOLDER", tmp_path)
    counts = {part: {"pond": 1, "x" * 40: 12} for part in ("train", "development", "held-out")}
    shape = classifier.Shape(layers=1, width=8, heads=2, feed_forward=8)
    (run,) = run_interleaved([classifier.train_classifier(shape, 1, counts)])
    assert run.guesses.keys() == counts["held-out"].keys()
    assert run_interleaved([classifier.train_classifier(shape, 1, {})]) == [run]
    figure = figures.ablation(dict.fromkeys(classifier.variations(), run), 1)
    assert [len(axes.lines[0].get_xdata()) for axes in figure.axes] == [5, 4, 5, 4]


def test_phoneme_error_counts_edits():
    scored = evaluate.phoneme_figures(
        "as said", ["K AE1 T", "D AO1 G"], [["K AE1 T S"], ["D AA1 G", "D AO1 G"]]
    )
    assert list(scored.values()) == [0, 0.5, 2 / 7]


def test_the_measure_can_see_nothing_of_a_held_out_word():
    whole, without = Lexicon(), LexiconWithout("held-out")
    word = next(it for it in whole if part_of(it) == "held-out" and whole.frequency(it))
    assert whole.readings(word) and word not in without
    assert (without.counts(word), without.readings(word), without.frequency(word)) == ((), (), 0)
