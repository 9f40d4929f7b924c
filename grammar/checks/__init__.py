"""The errors and warnings of a grammar."""
