"""Published experiments, repeated on the same data as our models. Nothing here ships."""
