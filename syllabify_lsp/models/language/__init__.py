"""The language model that ranks suggestions. Counting and checking never load it."""
