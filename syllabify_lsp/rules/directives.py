"""Faults in `syllabify:` comments. They belong to no poem, so the engine finds them."""

from syllabify_lsp.rules.rule import Rule

BAD_DIRECTIVE = Rule(
    name="bad-directive",
    severity="error",
    description=(
        "A `syllabify:` comment, or a declared form, is not understood. The poems under an"
        " unknown form are not checked."
    ),
    example="<!-- syllabify: form=hiaku -->",
)

UNUSED_IGNORE = Rule(
    name="unused-ignore",
    severity="warning",
    description="An `ignore` comment has no finding to ignore.",
    example=(
        "<!-- syllabify: ignore -->\n"
        "Frost on the window\n"
        "a kettle starts to whisper\n"
        "the cat does not move"
    ),
)
