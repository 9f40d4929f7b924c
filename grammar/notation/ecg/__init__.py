"""Embodied Construction Grammar, as the ICSI analyzer reads it, translated into our model."""
