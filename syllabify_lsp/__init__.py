"""Syllables, stress, metre and rhyme of English verse."""

__version__ = "0.1.0"
