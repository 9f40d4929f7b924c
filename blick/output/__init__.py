"""Analyses and grammars as text, for people and for programs."""
