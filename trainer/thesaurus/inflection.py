"""The forms of English nouns, verbs and adjectives, as far as the lexicon has them."""

import re

from syllabify_lsp.speech.lexicon.dictionary import load_lexicon
from trainer.thesaurus import wordnet

UNCHANGED_VERBS = (
    "beat bet broadcast burst cast cost cut hit hurt let put quit read rid set shed shut slit split"
    " spread thrust upset"
)
UNCHANGED_NOUNS = ("deer", "fish", "moose", "salmon", "sheep", "swine", "trout")


def inflect(lemma: str, part: str) -> dict[str, str]:
    """Each form of a lemma, under the tag that `rewording.grammar` gives it."""
    irregular = wordnet.irregular_forms(part).get(lemma, [])
    if part == "n":
        forms = {"noun": [lemma], "nouns": _plurals(lemma, irregular)}
    elif part == "v":
        forms = _verb_forms(lemma, irregular)
    elif part == "a":
        forms = {"adjective": [lemma]}
        for tag, suffix in ("comparative", "er"), ("superlative", "est"):
            listed = [form for form in irregular if form.endswith(suffix) and form != lemma]
            forms[tag] = listed or [_suffixed(lemma, suffix)]
        if not any(form in load_lexicon() for form in forms["superlative"]):
            del forms["comparative"]  # a "corner" is not more corn
    else:
        forms = {"adverb": [lemma]}
    lexicon = load_lexicon()
    commonest = {tag: max(options, key=lexicon.frequency) for tag, options in forms.items()}
    return {tag: form for tag, form in commonest.items() if form in lexicon}


def _plurals(lemma: str, irregular: list[str]) -> list[str]:
    if lemma in UNCHANGED_NOUNS:
        return [lemma]
    if lemma.endswith("man") and lemma[:-3] + "men" in load_lexicon():
        return [lemma[:-3] + "men"]
    return [*irregular, _with_s(lemma)]


def _verb_forms(lemma: str, irregular: list[str]) -> dict[str, list[str]]:
    ing = [form for form in irregular if form.endswith("ing")]
    present = [form for form in irregular if form.endswith("s")]
    pasts = [form for form in irregular if form not in ing + present]
    strong = [form for form in pasts if _is_participle(form, pasts)]
    past = [form for form in pasts if form not in strong]
    if lemma in UNCHANGED_VERBS.split():
        past = [lemma]
    elif not past or all(form.endswith("t") for form in past):
        past.append(_suffixed(lemma, "ed"))  # burnt and burned
    return {
        "verb": [lemma],
        "verbs": present or [_with_s(lemma), lemma + "es"][: 1 + lemma.endswith("o")],
        "past": past,
        "participle": [lemma]
        if lemma.endswith(("come", "run")) and lemma != "welcome"
        else strong or past,
        "ing": ing or [_suffixed(lemma, "ing")],
    }


def _is_participle(form: str, pasts: list[str]) -> bool:
    """Tell "sung" from "sang" and "flown" from "flew", which WordNet lists side by side."""
    return bool(re.search(r"(en|wn|rn|ain|[or]ne)$", form)) or (
        "u" in form and form.replace("u", "a") in pasts
    )


def _with_s(word: str) -> str:
    return _suffixed(word, "es") if re.search(r"([sxz]|[cs]h|[^aeiou]y)$", word) else word + "s"


def _suffixed(word: str, suffix: str) -> str:
    if suffix == "ing":
        return re.sub(r"(?<=[^eoy])e$", "", word) + suffix
    return re.sub(r"(?<=[^aeiou])y$", "i", word).removesuffix("e") + suffix
