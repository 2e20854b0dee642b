"""Train and measure the language model."""
