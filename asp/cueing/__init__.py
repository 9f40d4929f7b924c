"""Cueing: the words that an utterance could hold, and the constructions that those call up."""
