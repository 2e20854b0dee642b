"""Poems that several tests use, and short ways to ask the engine about a text."""

from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.engine.titles import with_titles
from syllabify_lsp.settings.layers import KEYS, Layer, combine
from syllabify_lsp.settings.values import Settings

ENGINE = Engine(Settings())

GOOD = "Frost on the window\na kettle starts to whisper\nthe cat does not move"
WRONG = GOOD.replace("whisper", "sing")
OTHER = "Rain on the tin roof\none by one the lamps go out\nalong the harbor"
MESSAGE = "6 syllables, expected 7: a ket·tle starts to sing"
TANKA = f"{GOOD}\nsomewhere a door is closing\nand the long day is begun"

# Shakespeare, Sonnet 29
SONNET = """\
When in disgrace with fortune and men's eyes
I all alone beweep my outcast state,
And trouble deaf heaven with my bootless cries,
And look upon myself, and curse my fate,
Wishing me like to one more rich in hope,
Featured like him, like him with friends possessed,
Desiring this man's art, and that man's scope,
With what I most enjoy contented least;
Yet in these thoughts myself almost despising,
Haply I think on thee, and then my state,
Like to the lark at break of day arising
From sullen earth, sings hymns at heaven's gate;
For thy sweet love remembered such wealth brings
That then I scorn to change my state with kings."""

LIMERICK = """\
There once was a cat from Kilkee
Who wanted to live by the sea.
She purchased a boat
That never would float
And now she resides in a tree."""

TRIOLET = """\
The rain has come to stay
and drums upon the pane.
The hills have gone to grey;
the rain has come to stay.
It washes out the day
and rushes down the lane.
The rain has come to stay
and drums upon the pane."""

VILLANELLE = """\
The tide comes in and covers all the sand.
The lamps are lit along the harbor wall.
The gulls go home, and darkness takes the land.

I walk the shore and hold you by the hand,
and as the evening dew begins to fall
the tide comes in and covers all the sand.

We never had the summer that we planned.
We had a week of rain, and that was all.
The gulls go home, and darkness takes the land.

And far away I hear a marching band,
a barking dog, a child, a mother's call.
The tide comes in and covers all the sand.

There is so much I do not understand:
the sea is very large, and we are small.
The gulls go home, and darkness takes the land.

So here beside the water we will stand
below the cliffs, so silent and so tall.
The tide comes in and covers all the sand;
the gulls go home, and darkness takes the land."""


def engine_with(**settings):
    return Engine(combine([Layer("settings", "/", settings, KEYS)]))


def analyse(text, path="poem.txt", form=None, engine=ENGINE):
    return Analysis(engine, text, path, form=form)


def titled(analysis):
    return list(with_titles(analysis, analysis.poems()))


def found(text, path="poem.txt", form=None, engine=ENGINE):
    """Each finding's rule and the source that it marks."""
    analysis = analyse(text, path, form, engine)
    return [
        (rule, analysis.source[row][start:end])
        for rule, (row, start, end), _, _ in analysis.findings()
    ]


def with_cursor(snippet):
    """A text with "$0" in it, as the text and that place's row and column."""
    before = snippet[: snippet.index("$0")].split("\n")
    return snippet.replace("$0", ""), len(before) - 1, len(before[-1])


def edited(text, edits):
    rows = text.split("\n")
    for (row, start, end), new in sorted(edits, reverse=True):
        rows[row] = rows[row][:start] + new + rows[row][end:]
    return "\n".join(rows)
