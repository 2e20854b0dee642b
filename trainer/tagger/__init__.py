"""The part-of-speech tagger, and the choice among a homograph's readings."""
