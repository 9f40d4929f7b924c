"""Putting programs together, and running clingo on them."""
