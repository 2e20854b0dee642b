"""Trains and measures the models that ship with Syllabify."""
