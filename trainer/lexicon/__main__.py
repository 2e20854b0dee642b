"""Compile the lexicon: `python -m trainer.lexicon`."""

from trainer.lexicon import build

build()
