"""What a `syllabify:` comment, or a key in the front matter, means."""

import re
from typing import NamedTuple

from syllabify_lsp.core import SyllabifyError, did_you_mean
from syllabify_lsp.forms.catalogue import Forms, has_keys
from syllabify_lsp.forms.definitions import KEYS, strictness_of
from syllabify_lsp.forms.form import FREE
from syllabify_lsp.markup.lines import RawDirective
from syllabify_lsp.rules.check import RULES

VERBS = ("form", "ignore", "ignore-file")
_REASON = r"(?<=\s)(?:[-–—#]+\s|\()"
_COMMENT = r"(?s)([\w-]*)\s*(?:[=:\[]\s*)?(.*)"


class Directive(NamedTuple):
    """A directive, understood. One with no verb says nothing."""

    verb: str = ""
    form: str = FREE
    rules: frozenset[str] = frozenset()  # none means all
    problem: str = ""
    strictness: str = ""  # where that is all it says

    def covers(self, rule: str) -> bool:
        return not self.rules or rule in self.rules


def parse_directive(directive: RawDirective, forms: Forms) -> Directive:
    # A section has the text of a comment, "form=tanka", or the value of a key, "tanka".
    if directive.origin == "section":
        is_comment = re.match(r"\w+=", directive.text)
        directive = directive._replace(origin="comment" if is_comment else "form")
    if directive.origin != "comment":
        return _key(directive, forms)
    text = re.split(_REASON, directive.text, maxsplit=1)[0]
    verb, value = re.findall(_COMMENT, text)[0]
    verb, value = verb.lower().replace("_", "-"), value.strip(" \t\"'“”]")
    if verb == "strictness" and not has_keys(value):
        return _strictness(value)
    if verb in (*KEYS, "meter") or (verb not in ("ignore", "ignore-file") and has_keys(value)):
        return _form(text.strip() if has_keys(text) else f"{verb}={value}", forms)
    if verb == "form":
        return _form(value, forms)
    if verb not in VERBS:
        if name := forms.name_of(text.strip()):
            advice = f'; did you mean "form={name}"?'
        else:
            advice = did_you_mean(verb, VERBS) or "; expected form=NAME, ignore or ignore-file"
        return Directive(problem=f'unknown directive "{verb[:80]}"{advice}')
    rules = value.lower().replace(",", " ").split()
    for rule in rules:
        if rule not in RULES:
            return Directive(problem=f'unknown rule "{rule[:80]}"{did_you_mean(rule, RULES)}')
    return Directive(verb, rules=frozenset(rules))


def _form(written: str, forms: Forms) -> Directive:
    if not written:
        return Directive(problem='no form is named; write it like "form=haiku"')
    name = forms.name_of(written)
    return Directive("form", name) if name else Directive("form", problem=forms.unknown(written))


def _strictness(written: str) -> Directive:
    try:
        return Directive("strictness", strictness=strictness_of(written.lower()))
    except SyllabifyError as error:
        return Directive(problem=str(error))


def _key(directive: RawDirective, forms: Forms) -> Directive:
    """Other tools use these keys too, so only a near miss is a mistake."""
    if forms.name_of(directive.text) or (
        directive.origin == "form" and (forms.nearest(directive.text) or has_keys(directive.text))
    ):
        return _form(directive.text, forms)
    return Directive()
