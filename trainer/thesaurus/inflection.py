"""The forms of English nouns, verbs and adjectives, as far as the lexicon has them."""

import re

from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from trainer.thesaurus.wordnet import WordNet

UNCHANGED_VERBS = (
    "beat bet broadcast burst cast cost cut hit hurt let put quit read rid set shed shut slit split"
    " spread thrust upset"
)
UNCHANGED_NOUNS = ("deer", "fish", "moose", "salmon", "sheep", "swine", "trout")


def inflected_lemmas(wordnet: WordNet, lexicon: Lexicon) -> dict[tuple[str, str], dict[str, str]]:
    """The forms of each lemma that is in the lexicon and is no name."""
    return {
        (lemma, part): inflect(lemma, part, wordnet.irregular_forms[part].get(lemma, []), lexicon)
        for lemma, part in wordnet.senses
        if lemma in lexicon and wordnet.common_senses(lemma, part)
    }


def inflect(lemma: str, part: str, irregular: list[str], lexicon: Lexicon) -> dict[str, str]:
    """Each form of a lemma, under the tag that `fixes.grammar` gives it."""
    if part == "n":
        forms = {"noun": [lemma], "nouns": _plurals(lemma, irregular, lexicon)}
    elif part == "v":
        forms = _verb_forms(lemma, irregular)
    elif part == "a":
        forms = {"adjective": [lemma]}
        for tag, suffix in ("comparative", "er"), ("superlative", "est"):
            listed = [form for form in irregular if form.endswith(suffix) and form != lemma]
            forms[tag] = listed or [_suffixed(lemma, suffix)]
        if not any(form in lexicon for form in forms["superlative"]):
            del forms["comparative"]  # a "corner" is not more corn
    else:
        forms = {"adverb": [lemma]}
    commonest = {tag: max(options, key=lexicon.frequency) for tag, options in forms.items()}
    return {tag: form for tag, form in commonest.items() if form in lexicon}


def _plurals(lemma: str, irregular: list[str], lexicon: Lexicon) -> list[str]:
    if lemma in UNCHANGED_NOUNS:
        return [lemma]
    if lemma.endswith("man") and lemma[:-3] + "men" in lexicon:
        return [lemma[:-3] + "men"]
    return [*irregular, _with_s(lemma)]


def _verb_forms(lemma: str, irregular: list[str]) -> dict[str, list[str]]:
    ing = [form for form in irregular if form.endswith("ing")]
    present = [form for form in irregular if form.endswith("s")]
    pasts = [form for form in irregular if form not in (lemma, *ing, *present)]
    strong = [form for form in pasts if _is_participle(form, pasts)]
    past = [form for form in pasts if form not in strong]
    if lemma in UNCHANGED_VERBS.split():
        past = [lemma]
    elif not past or all(form.endswith("t") for form in past):
        past.append(_suffixed(lemma, "ed"))  # burnt and burned
    if not present:
        present = [_with_s(lemma), lemma + "es"] if lemma.endswith("o") else [_with_s(lemma)]
    if lemma.endswith(("come", "run")) and lemma != "welcome":
        strong = [lemma]
    return {
        "verb": [lemma],
        "verbs": present,
        "past": past,
        "participle": strong or past,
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
