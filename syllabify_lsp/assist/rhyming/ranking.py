"""Put rhymes in order by their sense in a line, their fit to its length, and their sound.

A small network weighs the evidence. It learned to pick the words that poets chose.
"""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from syllabify_lsp.assist.rhyming.finder import Rhyme, find_rhymes, is_crude
from syllabify_lsp.core import Word
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.models.language.model import Gap, LanguageModel
from syllabify_lsp.models.language.vocabulary import tokens
from syllabify_lsp.prosody.rhyme.spelling import plain_letters
from syllabify_lsp.speech.word_classes import FUNCTION_WORDS

_MOST_NEAR = 150
_CRUDE = 100  # taken from the score, which puts it below any other
_NEVER_PAIRED = 1e-4  # stands for a share of zero among poets' rhymes
# The ranker has seen only old poets. Among today's words, a modern one is favoured further.
_MODERN_WEIGHT = 0.6
_MODERN_REGISTER = (-0.25, 0.0)  # where that starts, and where it is in full
_ENDINGS = ("s", "ed", "ing", "ly")


class Slot(NamedTuple):
    """Where a rhyme would go, and what it answers."""

    gap: Gap
    partner: Word
    partner_line: str = ""  # which shows how long this line is likely to be


def candidates(word: Word, engine: Engine) -> list[Rhyme]:
    """All the true rhymes, the closest near ones, and the near ones that poets have used."""
    rhymes = find_rhymes(engine.rhyme_index, word, near=True)
    most = sum(rhyme.kind != "near" for rhyme in rhymes) + _MOST_NEAR
    rest = rhymes[most:]
    shares = engine.language_model.rhyme_share(word.text, [rhyme.word for rhyme in rest])
    return [*rhymes[:most], *compress(rest, shares)]


def score_rhymes(rhymes: Sequence[Rhyme], slot: Slot, engine: Engine) -> list[float]:
    """Higher is better. A difference of 1 makes one word about three times as likely."""
    if not rhymes:
        return []
    model = engine.language_model
    is_modern = np.interp(_register(slot.gap, model), _MODERN_REGISTER, (0, 1))
    scores = model.rate_rhymes(features(rhymes, slot, engine))
    scores += _MODERN_WEIGHT * is_modern * model.modernity([rhyme.word for rhyme in rhymes])
    scores -= np.where(list(map(is_crude, rhymes)), _CRUDE, 0)
    return list(map(float, scores))


def features(rhymes: Sequence[Rhyme], slot: Slot, engine: Engine) -> Array:
    """(rhymes, features)"""
    words = [rhyme.word.lower() for rhyme in rhymes]
    columns = [
        *_of_sense(words, slot, engine),
        *_of_sound(rhymes, words, slot.partner, engine),
        *_of_length(rhymes, slot, engine),
    ]
    return np.stack([np.broadcast_to(it, len(words)) for it in columns], 1, dtype=np.float32)


def _of_sense(words: list[str], slot: Slot, engine: Engine) -> list[Array]:
    model, gap = engine.language_model, slot.gap
    own, above = tokens(gap.before), tokens(" ".join(gap.above[-2:]))
    said, evidence = {*own, *above}, model.evidence(words, gap)
    columns = [*evidence, np.logaddexp(evidence.network, evidence.trigram)]
    for others in [slot.partner.text], own, above:
        content_words = [word for word in others[-16:] if word not in FUNCTION_WORDS] or [""]
        similarity = model.similarity(words, content_words)
        columns += [similarity.max(1), similarity.mean(1)]
    # In "by day and night", the last word is like the one before the conjunction.
    is_joined = len(own) > 1 and own[-1] in ("and", "or", "nor", ",")
    columns.append(model.similarity(words, own[-2:-1])[:, 0] if is_joined else 0)
    modernity, register = model.modernity(words), _register(gap, model)
    columns += [modernity, register, modernity * register]
    columns.append([word in said for word in words])
    return [*columns, [word in FUNCTION_WORDS for word in words], is_joined]


def _register(gap: Gap, model: LanguageModel) -> float:
    """How modern the words so far are: about -0.4 in old verse, and above 0 in today's speech."""
    said = {*tokens(gap.before), *tokens(" ".join(gap.above[-2:]))}
    return float(model.modernity([*said, ""]).clip(-2, 2).mean())


def _of_sound(
    rhymes: Sequence[Rhyme], words: list[str], partner: Word, engine: Engine
) -> list[Array]:
    itself, stress = plain_letters(partner.text), partner.readings[0].stress
    shares = engine.language_model.rhyme_share(itself, words)
    ending = next((it for it in _ENDINGS if itself.endswith(it)), None)
    return [
        np.log(shares + _NEVER_PAIRED),
        shares > 0,
        shares.sum(),  # how much is known of this partner's rhymes
        [rhyme.rarity for rhyme in rhymes],
        [rhyme.distance for rhyme in rhymes],
        [rhyme.kind == "perfect" for rhyme in rhymes],
        [rhyme.kind == "identical" for rhyme in rhymes],
        [word[-2:] == itself[-2:] for word in words],
        [word.endswith(itself) or itself.endswith(word) for word in words],
        [word.endswith(ending) for word in words] if ending else 0,
        [rhyme.syllables for rhyme in rhymes],
        [rhyme.stress.endswith("0") for rhyme in rhymes],
        stress.endswith("0"),
    ]


def _of_length(rhymes: Sequence[Rhyme], slot: Slot, engine: Engine) -> list[Array]:
    """How the line would compare with its partner's. All are zero where there is none."""
    before, other = engine.phonemizer.tally([slot.gap.before, slot.partner_line])
    is_known = bool(slot.partner_line)
    lengths = np.array([rhyme.syllables for rhyme in rhymes])
    excess = before.usual + lengths - other.usual
    needed = [theirs - ours for theirs in other.possible for ours in before.possible]
    columns = [excess == 0, excess == 1, excess == -1, excess % 2 == 0, np.isin(lengths, needed)]
    columns += [np.clip(excess, 0, 4), np.clip(excess, -4, 0)]
    return [*(column if is_known else 0 for column in columns), is_known]
