"""Forms as data, and the rules that hold a poem to one."""
