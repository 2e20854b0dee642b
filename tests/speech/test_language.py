import pytest

from syllabify_lsp.core import NOT_ENGLISH, SILENT
from syllabify_lsp.speech.phonemizer import Phonemizer

FOREIGN = """\
la luna sobre el mar|te quiero mucho|le vent dans les arbres|le bruit de l'eau|je pense à toi
der alte Teich|ein Frosch springt hinein|nel mezzo del cammin di nostra vita|chuva de verão
de oude vijver|en groda hoppar i|żaba wskakuje do wody|vanha lampi sammakko hyppää
furu ike ya|odi et amo quare id faciam|古池や|月|старый пруд|ο παλιός βάτραχος|بركة قديمة
पुराना तालाब|오래된 연못"""
ENGLISH = """\
sakura kintsugi|wabi-sabi bowl|Basho, Buson, Issa|no sake, no mochi|tanka, renga, haiga
fa la la la la|di da di da dum|fee fi fo fum|mimsy borogoves|Pau-Puk-Keewis|trav'ler
Rio de Janeiro|Leonardo da Vinci|La Jolla cove|café au lait|pico de gallo|c'est la vie
hola, my friend|wee sleekit cowrin beastie|gang aft agley|whan that Aprille|die, die, die
sudo apt install nginx|yo ma wassup|π is endless|I wrote 愛 on sand|shrug ¯\\_(ツ)_/¯"""


def lines(table):
    return table.replace("\n", "|").split("|")


@pytest.mark.parametrize("line", lines(FOREIGN))
def test_another_language_gets_no_count(phonemizer, line):
    assert phonemizer.tally([line]) == [NOT_ENGLISH]
    assert phonemizer.read([line]) == [()]


@pytest.mark.parametrize("line", lines(ENGLISH))
def test_loans_names_and_nonsense_are_english(phonemizer, line):
    assert phonemizer.tally([line])[0].usual > 0


@pytest.mark.parametrize("line", ["", "   ", "* * *", "🌸 :)", "(╯°□°)╯︵ ┻━┻", "\0"])
def test_a_line_with_no_words_is_silent(phonemizer, line):
    assert phonemizer.tally([line]) == [SILENT]


def test_a_word_of_ones_own_makes_the_line_english():
    assert Phonemizer({"vijver": (2,)}).tally(["de oude vijver"]) != [NOT_ENGLISH]
