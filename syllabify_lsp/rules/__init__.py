"""The rules that a poem is checked by, each in a file of its own. `check.py` lists them."""
