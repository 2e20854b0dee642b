"""The rules, as docs/rules.md describes them."""

from typing import NamedTuple

from syllabify_lsp.core import Severity


class Rule(NamedTuple):
    name: str
    severity: Severity
    description: str  # its first sentence stands alone
    example: str  # Markdown that breaks it


_RULES = (
    Rule(
        "syllable-count",
        "error",
        "A line has too many or too few syllables for its form. It breaks the rule only when no"
        ' reading fits: "fire" may be one syllable or two, whichever the line needs.',
        "<!-- syllabify: form=haiku -->\n"
        "Frost on the window\na kettle starts to sing\nthe cat does not move",
    ),
    Rule(
        "line-count",
        "error",
        "A poem or a stanza has too many or too few lines. Titles, numbers and bylines are not"
        " counted. An editor waits with this while you are still adding lines.",
        "<!-- syllabify: form=haiku -->\nFrost on the window\nthe cat does not move",
    ),
    Rule(
        "metre",
        "warning",
        "A line cannot be read in its form's metre. Inverted feet, feminine endings, elisions and"
        " the other ordinary licences pass. The finding marks the syllable that is in the way.",
        "<!-- syllabify: form=blank-verse -->\n"
        "The winter sun is low behind the hill\nand all the sleeping village fields are very still",
    ),
    Rule(
        "rhyme",
        "warning",
        "A line does not rhyme where its form asks it to. Near, eye and historical rhymes pass.",
        "<!-- syllabify: form=couplet -->\n"
        "The winter sun is low behind the hill\nand all the fields below are lost in fog",
    ),
    Rule(
        "refrain",
        "warning",
        "A line that should repeat an earlier one does not. Its punctuation may change, and so may"
        " up to two words in five.",
        "<!-- syllabify: form=triolet -->\n"
        "The rain has come to stay\nand drums upon the pane\nThe hills have gone to grey\n"
        "We cannot go and play\nIt washes out the day\nand rushes down the lane\n"
        "The rain has come to stay\nand drums upon the pane",
    ),
    Rule(
        "not-english",
        "warning",
        "A line of a poem is in another script, or plainly in another language, so it gets no"
        " count and cannot be checked.",
        "<!-- syllabify: form=haiku -->\nFrost on the window\n蛙飛び込む\nthe cat does not move",
    ),
    Rule(
        "bad-directive",
        "error",
        "A `syllabify:` comment, or a declared form, is not understood. The poems under an"
        " unknown form are not checked.",
        "<!-- syllabify: form=hiaku -->",
    ),
    Rule(
        "unused-ignore",
        "warning",
        "An `ignore` comment has no finding to ignore.",
        "<!-- syllabify: ignore -->\n"
        "Frost on the window\na kettle starts to whisper\nthe cat does not move",
    ),
)

RULES = {rule.name: rule for rule in _RULES}
