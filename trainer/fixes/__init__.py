"""Train and measure the ranking of quick fixes."""
