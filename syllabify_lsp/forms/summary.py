"""A form's definition, in words."""

from syllabify_lsp.core import plural
from syllabify_lsp.forms.form import Form
from syllabify_lsp.prosody.metre import metre_name


def summary(form: Form) -> str:
    return "; ".join(filter(None, [_size(form), _syllables(form), _metre(form), *_echoes(form)]))


def _size(form: Form) -> str:
    if form.repeat:
        return f"lines in groups of {form.lines}" if form.lines > 1 else "any number of lines"
    stanzas = f" in stanzas of {'-'.join(map(str, form.stanzas))}" if form.stanzas else ""
    return plural(form.lines, "line") + stanzas


def _syllables(form: Form) -> str:
    parts = []
    if form.follows_first_stanza:
        parts.append("each stanza has the syllables of the first")
    elif len(set(form.syllables)) == 1:
        parts.append(f"{form.syllables[0]} syllables a line")
    elif form.syllables:
        joint = "-" if all(least == most for least, most in form.syllables) else ", "
        parts.append(f"{joint.join(map(str, form.syllables))} syllables")
    if form.total:
        parts.append(f"{form.total} syllables in all")
    return "; ".join(parts)


def _metre(form: Form) -> str:
    if form.metre is None:
        return ""
    if len(set(form.feet)) == 1:
        return metre_name(form.metre, form.feet[0])
    return f"{form.metre}, {'-'.join(map(str, form.feet))} feet"


def _echoes(form: Form) -> list[str]:
    parts = []
    if form.schemes:
        parts.append(f"rhymed {form.rhyme}" + " or the like" * (len(form.schemes) > 1))
    if form.refrains:
        groups = ("=".join(str(line + 1) for line in group) for group in form.refrains)
        parts.append(f"refrains in lines {' and '.join(groups)}")
    return parts
