"""The counts that are worked out ahead must be those that the rules and networks would give."""

import subprocess
import sys

from syllabify_lsp.models.pronouncer import load_pronouncer
from syllabify_lsp.models.weights import save_network
from syllabify_lsp.speech.compiled import GUESSES, _load_table
from syllabify_lsp.speech.ready import ready_guess
from syllabify_lsp.speech.speaker import Speaker
from trainer.words.guesses import guesses


def test_the_table_is_as_new_as_the_weights_and_the_rules():
    words = _load_table(GUESSES).keys()[::150]
    assert len(words) > 2000
    assert dict(guesses(words)) == {word: ready_guess(word) for word in words}


def test_a_common_word_outside_the_lexicon_needs_no_network():
    script = (
        "import sys, syllabify_lsp as s;"
        "print(s.count('plenteous contumacy')[0].count, 'numpy' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "7 False\n"


def test_the_users_own_weights_overrule_the_table(tmp_path):
    weights, about = load_pronouncer(None)
    doubled = weights | {"nuclei": weights["nuclei"][:, [0, 2, 1, 3]]}
    save_network(tmp_path / "doubled.weights", "pronouncer", doubled, about)
    lines = ["midriff", "(midriff)[1]"]
    assert [it.usual for it in Speaker().tally(lines)] == [2, 2]
    own = Speaker(weights=str(tmp_path / "doubled.weights"))
    assert [it.usual for it in own.tally(lines)] == [4, 4]
