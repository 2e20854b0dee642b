"""From a word to its counts and readings: looked up, derived or guessed."""
