"""Train and measure the rhyme model, and build the index of rhymes."""
