"""From a file to blocks of lines that know their place in the source."""
