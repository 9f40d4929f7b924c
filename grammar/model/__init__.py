"""Grammars, meanings and utterances as data."""
