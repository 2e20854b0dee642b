"""Training and measuring the stress tagger and the metre that is read from it."""
