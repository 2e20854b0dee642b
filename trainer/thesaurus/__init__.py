"""Compile the thesaurus behind quick fixes, and measure the fixes."""
