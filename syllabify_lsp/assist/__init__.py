"""Help for the writer, in plain values that any shell can show."""
