"""Compiles the lexicon that ships with the package."""
