"""Writing results for a terminal, a page or another program."""
