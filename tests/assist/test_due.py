"""Completion of the line or the end word that is due."""

import pytest

from tests.assist.test_completion import offered, words
from tests.fixed_forms import GHAZAL, PANTOUM, RONDEAU, SESTINA, TERCETS
from tests.poems import edited


def up_to(poem, text):
    return poem[: poem.rindex(text)]


@pytest.mark.parametrize(
    ("form", "above", "typed", "due"),
    [
        ("pantoum", PANTOUM.split("\n\n")[0], "\n\n", [PANTOUM.split("\n")[1]]),
        ("pantoum", up_to(PANTOUM, "Nobody"), "Nob", ["Nobody winds it now that she is gone."]),
        ("pantoum", up_to(PANTOUM, "The kettle"), "", ["the kettle ticks, the radio plays on."]),
        ("pantoum", up_to(PANTOUM, "I sort"), "", []),
        ("rondeau", up_to(RONDEAU, "In Flanders"), "", ["In Flanders fields."]),
        ("sestina", up_to(SESTINA, "What do it"), "What do it matter if we ", ["die"]),
        ("sestina", up_to(SESTINA, "An' men"), "All over the wo", ["world"]),
        ("sestina", up_to(SESTINA, "An' men"), "All over the world", []),
        ("sestina", up_to(SESTINA, "An' men"), "All over the sea", []),
        ("sestina", up_to(SESTINA, "So write"), "So write ", ["all", "die"]),
        ("ghazal", up_to(GHAZAL, "and all of"), "and we are late ", ["in the rain"]),
        ("ghazal", up_to(GHAZAL, "and all of"), "and we are late in the rain. ", []),
        ("ghazal", up_to(GHAZAL, "You left"), "You left ", []),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_what_is_due_is_offered(form, above, typed, due):
    assert words(f"{above}{typed}$0", form) == due


def test_a_phrase_that_is_begun_is_finished():
    text = up_to(GHAZAL, "and all of") + "and we are late in the r"
    (completion,) = offered(f"{text}$0", "ghazal")
    assert edited(text, [(completion.span, completion.text)]).endswith("are late in the rain")


def test_a_tercet_takes_its_rhyme_from_the_last():
    assert "sail" in words(up_to(TERCETS, "sail") + "$0", "terza-rima")
