"""A form's definition, in words."""

from syllabify_lsp.core import plural
from syllabify_lsp.forms.form import UNRHYMED, Form
from syllabify_lsp.prosody.metre import metre_name


def summary(form: Form) -> str:
    return "; ".join(filter(None, [_size(form), _syllables(form), _metre(form), *_echoes(form)]))


def _size(form: Form) -> str:
    if form.chain:
        closing = ", and perhaps a shorter one" if form.chain.closings else ""
        lines = plural(form.lines, "line")
        return f"{form.chain.least_stanzas} or more stanzas of {lines}{closing}"
    if form.fewest_lines:
        lines = f"{form.fewest_lines} to {form.lines} lines"
        return f"prose, and verse of {lines}" if form.prose else lines
    if form.repeat:
        return f"lines in groups of {form.lines}" if form.lines > 1 else "any number of lines"
    stanzas = f" in stanzas of {'-'.join(map(str, form.stanzas))}" if form.stanzas else ""
    return plural(form.lines, "line") + stanzas


def _syllables(form: Form) -> str:
    parts = []
    if form.follows_first_stanza:
        likeness = "has the syllables of" if form.exact else "is compared with"
        parts.append(f"each stanza {likeness} the first")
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
    unit = "beats" if form.metre == "accentual" else "feet"
    return f"{form.metre}, {'-'.join(map(str, form.feet))} {unit}"


def _echoes(form: Form) -> list[str]:
    parts = []
    links = form.chain or form
    more = " and so on" if form.chain else ""
    if form.rhyme:
        parts.append(f"rhymed {form.rhyme}{' or the like' if len(form.schemes) > 1 else more}")
    if links.refrains:
        groups = ("=".join(str(line + 1) for line in group) for group in links.refrains)
        parts.append(f"refrains in lines {' and '.join(groups)}{more}")
    if form.rentrements:
        lines = " and ".join(str(line + 1) for line in form.rentrements)
        parts.append(f"the opening words again as lines {lines}")
    if links.end_words and form.rhyme:
        parts.append("the same phrase after each rhyme")
    elif links.end_words:
        parts.append(f"{plural(len(set(links.end_words) - {UNRHYMED}), 'end word')} repeated")
    return parts
