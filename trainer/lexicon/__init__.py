"""Compiles the lexicon that ships with the package."""

from trainer.lexicon.compiling import build

__all__ = ["build"]
