"""The `syllabify` command."""
