"""From a line's text to the tokens that are said in it."""
