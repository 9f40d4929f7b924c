"""Finding what is wrong with a grammar or a pair file."""
