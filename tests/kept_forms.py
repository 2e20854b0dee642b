"""A poem that keeps each built-in form."""

from tests import fixed_forms as fixed
from tests.poems import GOOD, LIMERICK, SONNET, TANKA, TRIOLET, VILLANELLE

LINES = SONNET.split("\n")
COUPLETS = "\n".join(LINES[at] for at in (0, 2, 1, 3))
HYMN = (
    "The winter sun is on the hill\nand frost is on the ground;\n"
    "the little birds have gone to bed\nand do not make a sound."
)
BLANK = "\n".join(LINES[at] for at in (0, 1, 4, 7, 13))
VERSE = "I walked along the river\nand watched the boats go by"


def counting(*counts):
    return "\n".join(" ".join(["snow"] * count) for count in counts)


def rhyming(scheme):
    ends = {
        "a": "day way stay play",
        "b": "night light sight bright",
        "c": "stone own known bone",
    }
    ends |= {"d": "hill still chill will", "e": "rain plain again lane", "f": "sea tree free"}
    words = {letter: iter(choices.split()) for letter, choices in ends.items()}
    return "\n".join(f"I wander through the fields and think of {next(words[n])}" for n in scheme)


KEPT = {
    "haiku": GOOD,
    "senryu": GOOD,
    "short-haiku": "first frost\nthe cat\ndoes not move",
    "tanka": TANKA,
    "lune": counting(5, 3, 5),
    "cinquain": counting(2, 4, 6, 8, 2),
    "nonet": counting(*range(9, 0, -1)),
    "etheree": counting(*range(1, 11)),
    "fibonacci": counting(1, 1, 2, 3, 5, 8),
    "limerick": LIMERICK,
    "villanelle": VILLANELLE,
    "triolet": TRIOLET,
    "sonnet": SONNET,
    "shakespearean-sonnet": SONNET,
    "petrarchan-sonnet": rhyming("abbaabbacdecde"),
    "spenserian-sonnet": rhyming("ababbcbccdcdee"),
    "heroic-couplet": COUPLETS,
    "common-metre": f"{HYMN}\n\n{HYMN}",
    "couplet": "The snow\nis slow\nto melt away\ntoday",
    "blank-verse": BLANK,
    "monoku": fixed.MONOKU,
    "haibun": fixed.HAIBUN,
    "double-dactyl": fixed.DOUBLE_DACTYL,
    "clerihew": fixed.CLERIHEW,
    "sestina": fixed.SESTINA,
    "pantoum": fixed.PANTOUM,
    "ghazal": fixed.GHAZAL,
    "rondeau": fixed.RONDEAU,
    "terza-rima": fixed.TERZA_RIMA,
    "ottava-rima": fixed.OTTAVA_RIMA,
    "rhyme-royal": fixed.RHYME_ROYAL,
    "ballad": fixed.BALLAD,
    "song": f"{VERSE}\n\nI climbed the hill\nand looked into the sky",
    "lyrics": f"{VERSE}\n\nI climbed upon the mountain\nand looked into the sky",
}
