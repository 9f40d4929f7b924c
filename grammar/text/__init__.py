"""Tokens, letters and values, as people write them."""
