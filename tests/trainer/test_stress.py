import zlib

import numpy as np
import pytest
import torch

from syllabify_lsp.models.tagger import read_words
from syllabify_lsp.prosody.scansion.features import word_features
from syllabify_lsp.prosody.scansion.poems import Scanner
from syllabify_lsp.prosody.scansion.stress import load_tagger
from trainer import corpora
from trainer.replications import stress_crf
from trainer.scoring import deal_folds, score
from trainer.stress import labelled, model_labelled, stumbles, train, unlabelled
from trainer.stress.evaluate import cross_validate, paper_syllables, raw_text
from trainer.stress.learning import spoken

POEM = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><lg met="-+(3)">
<l real="-+-+-+^"><seg>The sun </seg><seg>is on </seg><seg>the wa<sb/></seg><seg>ter,</seg></l>
<l real="+--+-+|-+-+-+(-)"><seg>Now is </seg><seg>the qui<sb/></seg><seg>et hour.</seg></l>
</lg></TEI>"""
ROW = "-+-+\tDH-AH-0 {0}-AH-1-N IH-1-Z HH-AA-1-T\tThe {1}un is hot,\n"
STANZA = [
    "The evening settles on the quiet farm,",
    "And all the cattle gather at the gate;",
    "Across the hill a bell begins to ring,",
    "To tell the village that the hour is late.",
]
PROSE = ["these notes were written long after the poems", "and say little about them"] * 2


@pytest.fixture(autouse=True)
def small_corpora(tmp_path, monkeypatch):
    """Each corpus in its own format, a few lines long."""
    root = tmp_path / "corpora"
    monkeypatch.setattr(corpora, "CORPORA", root)
    monkeypatch.setattr(corpora, "METRICAL_BOOKS", [13])
    book = corpora.book_corpus(13)
    shared = ["The Sun is on the water!", "And we are far from home."]
    for name, text in {
        f"{labelled.FOR_BETTER_FOR_VERSE}/one.xml": POEM,
        f"{labelled.FOR_BETTER_FOR_VERSE}/same.xml": POEM,
        labelled.PAPER: "".join(ROW.format(c.upper(), c) for c in "bdfghnprst"),
        labelled.LITERARY_LAB: "PoemID\tMeter Scheme\tline\tparse\n1\tiambic\tA bird\tws\n",
        f"{corpora.CHICAGO}/english_raw/unpinned.txt": "\n".join(STANZA),
        corpora.SONNETS: "A line of a sonnet\n",
        f"{book.repository}/{book.files}": "\n\n\n".join(map("\n".join, [STANZA, shared, PROSE])),
    }.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    checksum, marks = zlib.crc32(" ".join(STANZA).encode()), "-+-+-+-+-+ " * 3
    rows = {
        model_labelled.IN_BOOKS: [f"13\t{checksum:x}\t{marks}"],
        model_labelled.MODERN: ["The *ket·tle—*still *half-*full / *ticks"],
    }
    monkeypatch.setattr(model_labelled, "list_rows", rows.get)


def test_a_line_is_scored_by_its_nearest_reading():
    assert score([("-+-+", ["++-+", "-+-+"]), ("-+-", ["-+-+"])]) == (12.5, 50.0)


def test_folds_keep_groups_whole_and_repeats_out_of_training():
    groups = [row // 2 for row in range(40)]
    texts = ["A refrain.", *["a" * row for row in range(1, 39)], "a refrain"]
    folds = list(deal_folds(groups, texts, seed=0))
    assert sorted(row for _, test in folds for row in test) == list(range(40))
    for trained, test in folds:
        assert not {groups[row] for row in trained} & {groups[row] for row in test}
        assert not ({0, 39} & set(test) and {0, 39} & set(trained))


def test_scanned_poems_are_read_once_with_every_accepted_reading():
    read = [tuple(line[:2] for line in poem) for poem in labelled.for_better_for_verse()]
    assert read == [
        (
            ("The sun is on the water,", ("-+-+-+-",)),
            ("Now is the quiet hour.", ("+--+-+", "-+-+-+-", "-+-+-+")),
        )
    ]


def test_model_labelled_beats_are_joined_to_their_text():
    parts = [model_labelled.by_kind(held_out=it).values() for it in (False, True)]
    lines = {line[:2] for kinds in parts for poems in kinds for poem in poems for line in poem}
    assert lines == {
        *[(line, ("-+-+-+-+-+",)) for line in STANZA[:3]],
        ("The kettle—still half-full", ("-+-+++",)),
        ("ticks", ("+",)),
    }


def test_no_labelled_line_is_among_the_unlabelled_verse():
    assert len(list(unlabelled.poems_in(*corpora.books([13])))) == 2
    assert unlabelled.unseen(unlabelled.poems_in) == [STANZA]


@pytest.mark.parametrize(
    "preset", [stress_crf.PRESETS[2], stress_crf.PRESETS[8], stress_crf.PRESETS[-1]]
)
def test_the_papers_models_learn(preset):
    assert stress_crf.cross_validate(preset, labelled.paper_lines(), 30, 1, 0) == (
        0.0,
        100.0,
    )


def test_a_trained_tagger_is_saved_and_scans(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "SAMPLES", 20)
    monkeypatch.setattr(train, "ROUNDS", (40, 40))
    path = str(tmp_path / "stress.weights")
    train.save(train.train(seed=0), path)
    (scansion,) = Scanner(load_tagger(path)).scan(spoken([STANZA]))
    assert scansion.name == "iambic pentameter"


def test_cross_validation_scans_every_line():
    lines = cross_validate(load_tagger(), paper_syllables(), False, 0)
    assert [line.stress for line in lines] == ["-+-+"] * 10
    assert len(raw_text(labelled.for_better_for_verse()).poems[0]) == 2


def test_torch_and_numpy_agree():
    tagger = load_tagger()
    features = word_features(spoken([STANZA])[0], tagger.vocabulary)
    tensors = {name: torch.tensor(array) for name, array in tagger.words.items()}
    trained = read_words(tensors, torch.tensor(features)).numpy()
    np.testing.assert_allclose(trained, read_words(tagger.words, features), atol=1e-4)


@pytest.mark.parametrize("name", stumbles.PARTS.values())
def test_each_stumble_changes_one_line_of_its_stanza(name):
    stanzas = list(stumbles.read_stanzas(name))
    assert len(stanzas) > 200
    for stanza in stanzas:
        for number, _, poem in stanza.stumbles:
            pairs = enumerate(zip(stanza.poem, poem, strict=True), 1)
            assert [at for at, (old, new) in pairs if old != new] == [number]
