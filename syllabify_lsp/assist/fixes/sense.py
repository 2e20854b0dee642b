"""How much of a line's sense hangs on a word."""

from syllabify_lsp.speech.word_classes import word_set

# The share of the sense that is kept, with or without a word that is:
OPTIONAL, DESCRIPTIVE, DOUBTFUL, NEEDED = 0.8, 0.55, 0.3, 0.1

OPENERS = word_set("and but now o oh so then yet")
FREE_ADVERBS = word_set("again now once still then today tonight")  # which may stand in many places
FILLERS = FREE_ADVERBS | word_set(
    "actually all already also even ever here just only own quite rather really simply there truly"
)
FILLER_PHRASES = ("at all", "at last", "of course", "right now", "once more", "once again")
INTENSIFIERS = word_set("pretty quite rather so very")
PARTICLES = word_set("away back down out up")
POSSESSIVES = word_set("her his its my our their your")
SENSING_VERBS = word_set("feel hear see smell taste")
REPORTING_VERBS = word_set(
    "believe dream dreamed hope hoped knew know knows said say says swear think thinks thought wish"
)
# Words that turn the sense round, or pick a thing out rather than describe it.
_ESSENTIAL = word_set(
    "almost bad barely best cannot few first good hardly last least less nearly never new next no"
    " nobody none nor not nothing other rarely same scarcely too without wrong"
)


def is_essential(word: str) -> bool:
    return word.endswith("n't") or word in _ESSENTIAL
