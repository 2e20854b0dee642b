"""The part-of-speech network: convolutions over a line's words and punctuation marks."""

import re
from collections.abc import Mapping, Sequence

import marisa_trie
import numpy as np

from syllabify_lsp.caches import Cache
from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.tagger import Dropout, read_words

KIND = "part-of-speech tagger"
UNKNOWN = 1  # the row of any feature that the vocabulary lacks; row 0 is the blank
WORD_COLUMN = 1


def describe(token: str) -> tuple[str, ...]:
    """What the network is shown of a token: its case, itself, its ends and its start."""
    word = re.sub(r"\d", "0", token.lower())
    case = "AA" if token[1:].isupper() else "Aa" if token[0].isupper() else "aa"
    return f"case {case}", word, f"end3 {word[-3:]}", f"end2 {word[-2:]}", f"start {word[:2]}"


def pack_vocabulary(rows: Mapping[str, int]) -> str:
    """A trie, as text for the network's header. So many names would be slow to parse as JSON."""
    trie = marisa_trie.RecordTrie("<H", [(name, (row,)) for name, row in rows.items()])
    return str(trie.tobytes().hex())


def unpack_vocabulary(packed: str) -> Mapping[str, int]:
    """It gives a row for any name."""
    trie = marisa_trie.RecordTrie("<H").frombytes(bytes.fromhex(packed))

    def row_of(name: str) -> int:
        records = trie.b_get_value(name.encode(errors="surrogatepass"))
        return int(records[0][0]) if records else UNKNOWN

    return Cache(row_of, 1 << 14)


def encode(lines: Sequence[Sequence[str]], vocabulary: Mapping[str, int]) -> Array:
    """(tokens, 5): a row for each token, and a blank one after each line."""
    distinct = {"": 0}
    places = [distinct.setdefault(token, len(distinct)) for line in lines for token in (*line, "")]
    rows = [[vocabulary[name] for name in describe(t)] for t in distinct if t]
    return np.array([[0] * len(describe("a")), *rows])[places]


def tag_scores(weights: Weights, features: Array, dropout: Dropout = lambda x: x) -> Array:
    """(tokens, tags)"""
    return read_words(weights, features, dropout) @ weights["tags"] + weights["tag_biases"]
