"""The edits that code actions make."""
