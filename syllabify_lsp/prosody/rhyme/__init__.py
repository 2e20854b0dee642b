"""Rhyme: whether two lines rhyme and how, and the rhyme scheme of a poem."""
