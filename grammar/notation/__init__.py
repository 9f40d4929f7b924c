"""Grammars, meanings and scenes, to and from text."""
