"""The closed classes of English, whose words are stressed or not as the line requires."""

# Said with a reduced vowel wherever they stand, and seldom given a beat.
ARTICLES = frozenset({"a", "an", "the", "th'"})

_FUNCTION_WORDS = """
    and as but for if nor or since so than that though till unless until when where while whilst yet
    at by from in into of off on onto out o'er through to unto up upon with within without
    about above after against along among amongst around before behind below beneath beside between
    beyond over toward towards under because although whereas
    i me my mine thou thee thy thine he him his she her hers it its we us our ours ye you your yours
    they them their theirs this these those who whom whose which what why how there then thus such
    some each no not all one any many very only even ever never too here now more most o oh ere
    am are art be been being is was wast were wert do does dost doth did didst had hadst has hast
    hath have having can canst could may mayst might must shall shalt should will wilt would
    cannot 'tis 'twas 'twere 'twill tis twas
    myself thyself himself herself itself ourselves yourself themselves
    therefore wherefore thereby whereby therein wherein thereof whereof thereon whereon whereto
"""
FUNCTION_WORDS = ARTICLES | frozenset(_FUNCTION_WORDS.split())


def plain_spelling(text: str) -> str:
    return text.lower().replace("’", "'")


def is_function_word(text: str) -> bool:
    """Whether the word only serves the grammar. So do its contractions: "I'll", "don't"."""
    word = plain_spelling(text)
    return word in FUNCTION_WORDS or word.endswith("n't") or word.split("'")[0] in FUNCTION_WORDS
