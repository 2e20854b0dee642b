"""From written text to what a reader says."""
