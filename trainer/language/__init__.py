"""Train and measure the language model."""

SIZE, WIDTH = 192, 384  # of a word's vector, and of MiniLM's layers
