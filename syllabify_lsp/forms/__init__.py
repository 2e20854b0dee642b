"""Forms as data, and what each asks of a poem."""
