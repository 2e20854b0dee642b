"""The network's first weights, from pretrained models. It needs the `teachers` extra."""

from collections.abc import Sequence

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor

from syllabify_lsp.models.language.network import LAYERS, REACH
from trainer.language import SIZE, WIDTH, smollm

BODY = "sentence-transformers/all-MiniLM-L6-v2"
EMBEDDINGS = {
    BODY: "embeddings.word_embeddings.weight",
    "distilbert/distilbert-base-uncased": "distilbert.embeddings.word_embeddings.weight",
    smollm.NAME: "model.embed_tokens.weight",
}
_LAYER_PARTS = {
    "merge": "attention.output.dense",
    "merge_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}


def first_weights(words: Sequence[str]) -> dict[str, Tensor]:
    """The vectors are the main components of all three tables, and the layers MiniLM's lowest."""
    joined = torch.cat([_standardised(_word_vectors(model, words)) for model in EMBEDDINGS], 1)
    components = torch.linalg.eigh(joined.T @ joined).eigenvectors[:, -SIZE:]
    vectors = joined @ components
    vectors /= vectors.std()

    output = {"output": torch.zeros(WIDTH, SIZE), "output_bias": torch.zeros(SIZE)}
    return {"vectors": vectors, **first_layers(words, vectors, LAYERS, REACH), **output}


def first_layers(
    words: Sequence[str], vectors: Tensor, layers: int, reach: int
) -> dict[str, Tensor]:
    """MiniLM's lowest, with an input that turns these vectors into its own as best it can."""
    body, table = pretrained_weights(BODY), _word_vectors(BODY, words)
    mean = table.mean(0)
    weights = {
        "input": torch.linalg.lstsq(vectors, table - mean).solution,
        "input_bias": mean + body["embeddings.token_type_embeddings.weight"][0],
        "places": body["embeddings.position_embeddings.weight"][1 : reach + 1],
        "input_norm": body["embeddings.LayerNorm.weight"],
        "input_norm_bias": body["embeddings.LayerNorm.bias"],
    }
    for number in range(layers):
        layer = f"encoder.layer.{number}"
        for ours, theirs in ("", "weight"), ("_bias", "bias"):
            for name, source in _LAYER_PARTS.items():
                weights[f"{number}.{name}{ours}"] = body[f"{layer}.{source}.{theirs}"].t()
            parts = [
                body[f"{layer}.attention.self.{it}.{theirs}"] for it in ("query", "key", "value")
            ]
            weights[f"{number}.attention{ours}"] = torch.cat(parts).t()
    return {name: weight.contiguous().clone() for name, weight in weights.items()}


def pretrained_weights(model: str) -> dict[str, Tensor]:
    return dict(load_file(hf_hub_download(model, "model.safetensors")))


def pretrained_tokenizer(model: str) -> Tokenizer:
    return Tokenizer.from_file(hf_hub_download(model, "tokenizer.json"))


def _word_vectors(model: str, words: Sequence[str]) -> Tensor:
    """A word that the model spells in pieces gets their mean."""
    table = pretrained_weights(model)[EMBEDDINGS[model]].float()
    tokenizer = pretrained_tokenizer(model)
    tokenizer.no_padding()
    pieces = (tokenizer.encode(f" {word}", add_special_tokens=False).ids for word in words)
    return torch.stack([table[ids].mean(0) for ids in pieces])


def _standardised(table: Tensor) -> Tensor:
    return torch.nn.functional.normalize(table - table.mean(0))
