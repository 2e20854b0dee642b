"""Stress, metre and rhyme."""
