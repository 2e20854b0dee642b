"""Text and settings to an analysis: the one entry for the server, the CLI and the Python API."""
