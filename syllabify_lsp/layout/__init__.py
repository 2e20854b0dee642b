"""Finding the poems among a document's lines."""
