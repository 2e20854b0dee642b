"""Read WordNet 3.0 (Debian's wordnet-base, or the folder that WNSEARCHDIR names)."""

import os
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from syllabify_lsp.core import SyllabifyError

FOLDER = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
PART_NUMBERS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}

OFFENSIVE_USAGES = {"ethnic_slur", "obscenity", "disparagement"}
# WordNet marks these as ordinary words, or gives a harmless sense first.
OFFENSIVE = frozenset(
    re.findall(
        r"\w+",
        "bastard bitch blackamoor chink cock coolie coon cunt dago darkie darky dick dyke fag"
        " faggot fuck fucker fucking gook gyp gypsy homo jap jew midget mongoloid motherfucker"
        " mulatto negress negro negroid nigga niggard niggardly nigger paki piccaninny piss prick"
        " pussy redskin retard retarded shit shitty slut spastic spic squaw tit titty tranny twat"
        " dildo nazi poof porn porno rape rapist wank wetback whore wop"
        " cum fellatio goddam goddamned molest molested molester molesters molesting nonce"
        " pedophile pedophiles pissed ponce poon raped sodomy",
    )
)


class Synset(NamedTuple):
    part: str
    lemmas: tuple[str, ...]  # cased, with "_" for a space
    pointers: tuple[tuple[str, str], ...]  # a relation's symbol, and the key of its synset
    gloss: str


class Sense(NamedTuple):
    synset: Synset
    uses: int  # in the tagged part of the Brown corpus


def _rows(name: str) -> list[str]:
    if not FOLDER.is_dir():
        raise SyllabifyError(f"{FOLDER}: missing; install wordnet-base, or set WNSEARCHDIR")
    return [row for row in (FOLDER / name).read_text().splitlines() if not row.startswith(" ")]


def _read_synsets() -> dict[str, Synset]:
    found = {}
    for part, name in PARTS.items():
        for row in _rows(f"data.{name}"):
            head, _, gloss = row.partition("|")
            fields = head.split()
            end = 4 + 2 * int(fields[3], 16)
            lemmas = tuple(lemma.partition("(")[0] for lemma in fields[4:end:2])
            pointers = tuple(
                (fields[n], fields[n + 2].replace("s", "a") + fields[n + 1])
                for n in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
            )
            found[part + fields[0]] = Synset(part, lemmas, pointers, gloss)
    return found


def _read_senses(synsets: dict[str, Synset]) -> dict[tuple[str, str], list[Sense]]:
    """The senses of each lower-cased lemma and part of speech, the commonest first."""
    uses = {}
    for row in _rows("cntlist.rev"):
        key, number, count = row.split()
        lemma, _, rest = key.partition("%")
        uses[lemma, PART_NUMBERS[rest[0]], int(number)] = int(count)
    found = {}
    for part, name in PARTS.items():
        for row in _rows(f"index.{name}"):
            lemma, _, count, *fields = row.split()
            found[lemma, part] = [
                Sense(synsets[part + offset], uses.get((lemma, part, number), 0))
                for number, offset in enumerate(fields[-int(count) :], 1)
            ]
    return found


def _read_irregular_forms(part: str) -> dict[str, list[str]]:
    forms = defaultdict(list)
    for row in _rows(f"{PARTS[part]}.exc"):
        form, *lemmas = row.split()
        for lemma in lemmas:
            forms[lemma].append(form)
    return dict(forms)


class WordNet:
    def __init__(self) -> None:
        self.synsets = _read_synsets()
        self.senses = _read_senses(self.synsets)
        self.irregular_forms = {part: _read_irregular_forms(part) for part in PARTS}
        # All the definitions and examples, which are some 1.5 million words of plain English.
        self.glosses = ";".join(synset.gloss for synset in self.synsets.values())

    def common_senses(self, lemma: str, part: str) -> list[Sense]:
        """The senses in which a lemma is no name."""
        return [
            sense for sense in self.senses.get((lemma, part), ()) if lemma in sense.synset.lemmas
        ]

    def is_offensive(self, synset: Synset) -> bool:
        usages = [self.synsets[key] for symbol, key in synset.pointers if symbol == ";u"]
        return any(OFFENSIVE_USAGES.intersection(usage.lemmas) for usage in usages) or bool(
            re.search(
                r"\b(offensive|derogatory|disparaging|obscene|vulgar) (term|name)", synset.gloss
            )
        )

    def is_polite(self, lemma: str) -> bool:
        """Whether the word can be put to a poet who didn't ask for it."""
        usual = [sense.synset for part in PARTS for sense in self.senses.get((lemma, part), ())[:1]]
        return lemma not in OFFENSIVE and not any(map(self.is_offensive, usual))
