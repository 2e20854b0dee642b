from random import Random

import numpy as np
import pytest
import torch

from syllabify_lsp.assist.fixes.grammar import tag_line
from syllabify_lsp.models.language import editor
from tests.poems import ENGINE
from trainer.fixes.drafts import Draft, drafts, marked_line, precedents_in, revised
from trainer.fixes.editor_examples import from_draft, labelled_edit

MARKED = "[The] <old|gray> cat {is sleeping=sleeps|is asleep} (on the [warm] step)"


def line(marked):
    return marked_line(marked, ENGINE.thesaurus)


def test_marks_become_edits():
    assert line(MARKED).text == "The cat is sleeping on the warm step"
    assert line(MARKED).edits == {
        (0, 1, ""),
        (1, 1, "old"),
        (1, 1, "gray"),
        (2, 4, "sleeps"),
        (3, 4, "asleep"),
        (4, 8, ""),
        (6, 7, ""),
    }


def test_a_revision_can_be_undone():
    marked = "the <old> cat {is sleeping=sleeps} [here]"
    revisions = {revised(marked, Random(seed)) for seed in range(200)}
    assert len(revisions) == 8
    assert "the [old] cat {sleeps=is sleeping} <here>" in revisions


def test_an_addition_is_a_precedent_only_if_it_is_made_twice():
    poems = [Draft([line(MARKED), line("an <old> dog")], False)]
    assert precedents_in(poems) == {
        "": {"old": 2},
        "is sleeping": {"sleeps": 1},
        "sleeping": {"asleep": 1},
    }


def test_a_draft_is_no_precedent_for_itself():
    poem = Draft([line("the {cat=zebra} sleeps")], False)
    for poems, is_proposed in ([poem], False), ([poem, poem], True):
        example = from_draft(poem, precedents_in(poems), ENGINE)
        assert (((1, 3), "zebra", 1.0) in example.marked) == is_proposed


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
    assert labelled_edit(label, tag_line("the cat on the step", ENGINE.thesaurus))[:3] == edit


def test_no_draft_has_a_stray_mark():
    texts = [line.text for poem in drafts(ENGINE.thesaurus) for line in poem.lines]
    assert len(texts) > 10_000
    assert [text for text in texts if set(text) & set("[]()<>{}=|")] == []


def test_torch_and_numpy_give_the_same_odds():
    poem = Draft([line(MARKED)], False)
    example, shipped = from_draft(poem, {}, ENGINE), ENGINE.editor
    bounds, phrases, _ = zip(*example.marked, strict=True)
    weights = {name: torch.tensor(it, dtype=torch.float32) for name, it in shipped.weights.items()}
    found = editor.read(weights, torch.tensor(example.inputs[None]))
    inputs = torch.tensor(editor.phrase_inputs(phrases, ENGINE.language_model))
    spans = editor.spans(weights, found, torch.tensor(bounds))
    by_torch = editor.edit_odds(weights, spans, editor.phrase_keys(weights, inputs))
    by_numpy = shipped.edit_odds(shipped.read(example.inputs), np.array(bounds), phrases)
    assert by_numpy == pytest.approx(by_torch.numpy(), abs=0.05)
