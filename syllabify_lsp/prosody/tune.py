"""The beats of a tune, as its first words show them, and other words that fall against it."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from syllabify_lsp.caches import Cache
from syllabify_lsp.core import ANY_STRESS, Reading, Word
from syllabify_lsp.prosody.licence import Variant, Variants
from syllabify_lsp.prosody.metre import Tune
from syllabify_lsp.speech.phonemizer import Phonemizer
from syllabify_lsp.speech.word_classes import ARTICLES, is_function_word

# How much a syllable wants a beat; below 0, how much it shuns one. Denying it costs as much.
_MAIN_STRESS = 2.0
_BESIDE_MAIN_STRESS = -2.0
_OTHER_STRESS = 0.3
_OTHER_SLACK = -0.3
_FULL_WORD = 1.3
_SMALL_WORD = -0.5
_ARTICLE = -1.5
_BENDS = 0.25  # of those, for a small word such as "into"
_AT_OPENING = 0.25  # and for two syllables that open a line, which tunes often turn round

_RARITY = 1.5  # of the cost of a licence such as "heav'n"

_PULSES = ("-+", "+-", "--+", "-+-", "+--")
_GAPS = (1.5, 0.0, 0.4, 2.0)  # the cost of so many syllables between two beats
_KEEPS_PULSE = 2.5  # the most that its stanza's pulse may cost a line beyond its own best beats
_TURNED_WORD = 4.0  # the cost of a word with its stress and its beat on different syllables
_OTHER_RHYTHM = 0.5  # how much better a line must suit another pulse, if no word is turned
_LEEWAY = 0.4  # of what the first words cost, the part that is no excuse
_LONGEST = 40  # syllables in a sung line


_Spoken = list[tuple[Word, tuple[Variant, ...]]]  # a line's words, and the ways to sing each


class Clash(NamedTuple):
    """A word that falls against the tune."""

    word: Word
    reading: Reading
    beats: str  # the tune's, for its syllables


class _Placed(NamedTuple):
    """A word, said in one way from one syllable of the tune."""

    clash: Clash
    pulls: tuple[float, ...]
    cost: float
    licence: float


class Tunes:
    """Beats are "+" or "-" for each syllable, or "?" where the first words go against them too."""

    def __init__(self, phonemizer: Phonemizer, variants: Variants) -> None:
        self._variants = variants
        self._phonemizer = phonemizer
        self._words = Cache(self._read, 1 << 11)
        self._pulses = Cache(self._pulse_of, 1 << 8)
        self._beats = Cache(self._beats_of, 1 << 11)
        self._clashes: Cache[tuple[str, Tune], tuple[Clash, ...]]
        self._clashes = Cache(lambda key: self._clashes_of(*key), 1 << 13)

    def beats(self, tune: Tune) -> str:
        """Empty if its words cannot be sung at that length."""
        return self._beats[tune] if tune.length <= _LONGEST else ""

    def clashes(self, text: str, tune: Tune) -> tuple[Clash, ...]:
        return self._clashes[text, tune] if self.beats(tune) else ()

    def _read(self, text: str) -> _Spoken:
        # A guessed stress is no ground for a finding, and to guess it would hold up each key.
        (words,) = self._phonemizer.read([text], roughly=True)
        return list(zip(words, self._variants.of(words), strict=True))

    def _pulse_of(self, stanza: tuple[str, ...]) -> str:
        lines = [_usual_pulls(self._words[text]) for text in stanza]
        return min(_PULSES, key=lambda pulse: sum(_cost(it, cycle(pulse)) for it in lines))

    def _beats_of(self, tune: Tune) -> str:
        stanza, number, length = tune
        beats = "".join(islice(cycle(self._pulses[stanza]), length))
        placed = _placed(self._words[stanza[number]], beats)
        pulls = [pull for word in placed for pull in word.pulls]
        if not pulls:
            return ""
        own = _own_beats(pulls)
        if _total(placed) > _cost(pulls, own) + _KEEPS_PULSE:
            beats = own
        return "".join(
            ANY_STRESS if _cost([pull], beat) >= _MAIN_STRESS else beat
            for pull, beat in zip(pulls, beats, strict=True)
        )

    def _clashes_of(self, text: str, tune: Tune) -> tuple[Clash, ...]:
        beats = self._beats[tune]
        placed = _placed(self._words[text], beats)
        turned = tuple(it.clash for it in placed if _cost(it.pulls, it.clash.beats) >= _TURNED_WORD)
        if not placed or any(it.cost >= _TURNED_WORD for it in placed):
            return turned
        # It is held neither to more than any pulse could give, nor to more than the first words.
        pulls = [pull for word in placed for pull in word.pulls]
        least = min(_cost(pulls, cycle(pulse)) for pulse in _PULSES)
        first = _total(_placed(self._words[tune.stanza[tune.number]], beats))
        if _total(placed) - max(least, first - _LEEWAY) < _OTHER_RHYTHM:
            return ()
        return turned or (max(placed, key=lambda it: it.cost).clash,)


def _placed(words: _Spoken, beats: str) -> list[_Placed]:
    """The readings that fill the tune and suit it best; none if the words are of another length."""
    best: dict[int, list[_Placed]] = {0: []}  # by the syllables so far
    for word, variants in words:
        longer: dict[int, list[_Placed]] = {}
        for reading, rarity in variants:
            pulls = _pulls(word, reading)
            for start, before in best.items():
                end = start + len(pulls)
                eased = [it * _AT_OPENING if at < 2 else it for at, it in enumerate(pulls, start)]
                clash = Clash(word, reading, beats[start:end])
                path = [*before, _Placed(clash, pulls, _cost(eased, clash.beats), _RARITY * rarity)]
                if end <= len(beats) and (
                    end not in longer or _with_licence(path) < _with_licence(longer[end])
                ):
                    longer[end] = path
        best = longer
    return best.get(len(beats), [])


def _total(placed: Sequence[_Placed]) -> float:
    return sum([it.cost for it in placed])


def _with_licence(placed: Sequence[_Placed]) -> float:
    return sum([it.cost + it.licence for it in placed])


def _cost(pulls: Sequence[float], beats: Sequence[str] | Iterator[str]) -> float:
    pairs = zip(pulls, beats, strict=False)
    return sum([abs(pull) for pull, beat in pairs if beat == ("-" if pull > 0 else "+")])


def _usual_pulls(words: _Spoken) -> list[float]:
    return [pull for word, _ in words for pull in _pulls(word, word.readings[0])]


def _pulls(word: Word, reading: Reading) -> tuple[float, ...]:
    stress, is_small = reading.stress, is_function_word(word.text)
    if len(stress) == 1:
        if word.text.lower() in ARTICLES:
            return (_ARTICLE,)
        return (_SMALL_WORD if is_small else _FULL_WORD,)
    pulls = []
    for at, level in enumerate(stress):
        slack = _BESIDE_MAIN_STRESS if "1" in stress[max(at - 1, 0) : at + 2] else _OTHER_SLACK
        pulls.append({"1": _MAIN_STRESS, "2": _OTHER_STRESS, "0": slack}.get(level, 0.0))
    return tuple([pull * _BENDS for pull in pulls] if is_small else pulls)


def _own_beats(pulls: Sequence[float]) -> str:
    """The likeliest beats of a line by itself, by Viterbi's method."""
    best = {1: (0.0, "")}  # by the syllables since the last beat
    for pull in pulls:
        on_beat = min((cost + _GAPS[gap], beats) for gap, (cost, beats) in best.items())
        best = {
            gap + 1: (cost + max(pull, 0), beats + "-")
            for gap, (cost, beats) in best.items()
            if gap + 1 < len(_GAPS)
        }
        best[0] = on_beat[0] + max(-pull, 0), on_beat[1] + "+"
    return min(best.values())[1]
