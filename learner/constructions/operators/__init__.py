"""The ways in which constructions are made, changed and dropped. Each must shorten the description."""
