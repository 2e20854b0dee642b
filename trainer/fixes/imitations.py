"""Many more marked drafts, by a model that has learned the manner of the written ones."""

import re
from collections.abc import Sequence
from random import Random
from typing import Any

import torch
from tqdm import trange
from transformers import AutoModelForCausalLM, AutoTokenizer

from trainer.device import DEVICE, on_device
from trainer.fixes.drafts import Draft, is_well_formed
from trainer.fixes.fine_tuning import fine_tune
from trainer.language.smollm import SmolLM

NAME = "HuggingFaceTB/SmolLM2-360M-Instruct"
EPOCHS, RATE, BATCH = 2, 2e-4, 64
TEMPERATURE = 0.85
# By whether they have a metre: how many batches, of how many drafts, of how many pieces at most.
SIZES = {False: (11, 14_000, 60), True: (14, 7_000, 120)}
_PIECE = re.compile(r" ?[A-Za-z][a-z]*")
_LINES = range(3, 6)


def imitations(poems: Sequence[Draft], topics: Sequence[str]) -> list[Draft]:
    """Each is asked to use one of the `topics`, so that they are about many things."""
    torch.manual_seed(0)
    rng, tokenizer = Random(0), AutoTokenizer.from_pretrained(NAME)
    topics = [word for word in topics if len(tokenizer.encode(f" {word}")) == 1]
    known = set(topics)
    texts = [_prompt(it.has_metre, _topic_of(it, known, rng)) + f" {it.marked}\n" for it in poems]
    taught = tokenizer(texts)["input_ids"]
    pieces = tokenizer.batch_decode([[piece] for piece in range(len(tokenizer))])
    allowed = {piece for text in taught for piece in text}
    allowed |= {piece for piece, text in enumerate(pieces) if _PIECE.fullmatch(text)}
    writer = SmolLM(_fine_tuned(taught, tokenizer), sorted(allowed))
    found = []
    for has_metre, (count, size, length) in SIZES.items():
        for _ in trange(count, desc="imitations"):
            prompts = [_prompt(has_metre, topic) for topic in rng.choices(topics, k=size)]
            with torch.no_grad():
                steps = writer.write(
                    on_device(tokenizer(prompts)["input_ids"]), length, TEMPERATURE, 1
                )
                written = torch.stack([drawn for drawn, _, _ in steps], 1).tolist()
            for text in written:
                marked, is_finished, _ = "".join(map(pieces.__getitem__, text)).partition("\n")
                if is_finished and marked.count("/") + 1 in _LINES and is_well_formed(marked):
                    found.append(Draft(marked.strip(), has_metre))
        if DEVICE.type == "cuda":
            torch.cuda.empty_cache()
    return list(dict.fromkeys(found))


def _prompt(has_metre: bool, topic: str) -> str:
    return f"{'A poem' if has_metre else 'Short poem'} with {topic}:"


def _topic_of(poem: Draft, topics: set[str], rng: Random) -> str:
    words = [it.word for line in poem.lines() for it in line.words]
    return rng.choice([word for word in words if word in topics] or words)


def _fine_tuned(texts: list[list[int]], tokenizer: Any) -> dict[str, torch.Tensor]:
    model = AutoModelForCausalLM.from_pretrained(NAME, dtype=torch.float32).to(DEVICE)
    texts = sorted(texts, key=len)

    def loss(start: int) -> torch.Tensor:
        batch = tokenizer.pad({"input_ids": texts[start : start + BATCH]}, return_tensors="pt")
        pieces, is_text = on_device(batch["input_ids"]), on_device(batch["attention_mask"]) > 0
        found: torch.Tensor = model(
            pieces, labels=pieces.where(is_text, -100), use_cache=False
        ).loss
        return found

    fine_tune(model, range(0, len(texts), BATCH), loss, EPOCHS, RATE)
    return dict(model.model.state_dict())
