"""What is built on the lookup of true rhymes: near ones, phrases, and their order."""
