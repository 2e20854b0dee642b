from contextlib import nullcontext
from random import Random

import numpy as np
import pytest
import torch

from syllabify_lsp.assist.fixes.grammar import split_line
from syllabify_lsp.assist.fixes.reading import encoded
from syllabify_lsp.models.language.editor import Phrases
from tests.poems import ENGINE
from trainer.fixes import network
from trainer.fixes.drafts import Draft, changes_in, drafts, is_well_formed, marked_line
from trainer.fixes.examples import BAD, GOOD, MARKED, Example, broken, from_marks, labelled_edit
from trainer.fixes.packing import Spellings, packed
from trainer.fixes.phrases import approved, chances_of_swaps

LINE = "[The] <old|gray> cat {is sleeping=sleeps|is asleep} (on the [warm] step)"
PHRASES = Phrases({"cat": {"kitten": 0.5}}, {"old": 1}, ["the", "on"])


def pack(examples, width, spellings):
    return packed(lambda example, _: [example], examples, width, spellings)


def test_marks_become_edits():
    assert marked_line(LINE).text == "The cat is sleeping on the warm step"
    assert marked_line(LINE).edits == {
        (0, 1, ""),
        (1, 1, "old"),
        (1, 1, "gray"),
        (2, 4, "sleeps"),
        (3, 4, "asleep"),
        (4, 8, ""),
        (6, 7, ""),
    }


def test_a_revision_can_be_undone():
    draft = Draft("the <old> cat {is sleeping=sleeps} [here]", False)
    revisions = {draft.revised(Random(seed)).marked for seed in range(200)}
    assert len(revisions) == 8
    assert "the [old] cat {sleeps=is sleeping} <here>" in revisions


@pytest.mark.parametrize("marked", ["a [b", "a [b / c]", "{a=}", "{a=<b> c}", "<a=b>", "([a)]"])
def test_a_draft_with_a_broken_mark_is_refused(marked):
    assert is_well_formed(LINE)
    assert not is_well_formed(marked)


def test_changes_are_counted_both_ways_and_names_are_left_out():
    assert changes_in([Draft(LINE, False), Draft("an <old> {Tom=Tim}", False)]) == {
        ("", "old"): 2,
        ("", "gray"): 1,
        ("is sleeping", "sleeps"): 1,
        ("sleeps", "is sleeping"): 1,
        ("sleeping", "asleep"): 1,
    }


def test_an_example_has_the_marked_edits_first():
    tokens, edits = from_marks(Draft("[The] <old|gray> cat sleeps.", False), PHRASES, Random(0))
    assert tokens == ["haiku", "/", "the", "cat", "sleeps", ".", "/"]
    assert [*edits.items()][:2] == [((1, 3, ""), MARKED), ((2, 3, "old"), MARKED)]
    assert edits[2, 4, "kitten"][0] == 0


def test_the_edits_of_a_broken_poem_restore_it():
    sound = encoded(["the cat on the step", "sleeps on"], False).tokens
    counts = set()
    for seed in range(100):
        tokens, edits = broken(sound, PHRASES.short_words, ["up"], Random(seed))
        for before, after, new in reversed(edits):
            tokens[before + 1 : after] = new.split()
        assert tokens == sound
        counts.add(len(edits))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize(
    ("label", "edit"),
    [
        ("on [the>]", (3, 4, "")),
        ("above [the>a]", (0, 1, "a")),
        ("[>and]", (0, 0, "and")),
        ("step [>now]", (5, 5, "now")),
        ("the [cat on>cat upon]", (2, 3, "upon")),
    ],
)
def test_a_label_is_found_in_its_line(label, edit):
    assert labelled_edit(label, split_line("the cat on the step"))[:3] == edit


def test_no_draft_has_a_stray_mark():
    texts = [line.text for poem in drafts() for line in poem.lines()]
    assert len(texts) > 10_000
    assert [text for text in texts if set(text) & set("[]()<>{}=|")] == []


def test_the_table_keeps_only_swaps_that_were_liked_and_are_safe():
    edits = {(2, 4, "kitten"): BAD, (2, 4, "tabby"): GOOD, (2, 4, "no cat"): GOOD}
    example, spellings = Example(encoded(["the cat"], False).tokens, edits), Spellings()
    chances = chances_of_swaps([pack([example] * 2, 4, spellings)], [*spellings])
    assert approved(PHRASES, chances, ENGINE).swaps == {"cat": {"tabby": 0.8}}


def test_training_reads_a_padded_batch_as_the_server_reads_one_poem(monkeypatch):
    monkeypatch.setattr(network, "QUICK_FLOAT", torch.float32)
    monkeypatch.setattr(network, "half_precision", nullcontext)
    poems = [Draft(LINE, False), Draft(f"{LINE} / and [so] is the dog", True)]
    examples, spellings = [from_marks(it, PHRASES, Random(0)) for it in poems], Spellings()
    batch, shipped = pack(examples, 12, spellings), ENGINE.editor
    inputs = network.inputs_for(spellings, PHRASES, ENGINE.language_model)
    weights = {name: torch.tensor(it, dtype=torch.float32) for name, it in shipped.weights.items()}
    by_torch = network.verdicts(weights, batch, inputs)
    for (tokens, edits), odds in zip(examples, by_torch, strict=True):
        before, after, phrases = zip(*[*edits][:12], strict=True)
        by_numpy = shipped.edit_odds(shipped.read(tokens), np.c_[before, after], phrases)
        assert by_numpy[:, 1:3] == pytest.approx(odds.numpy(), abs=0.05)
