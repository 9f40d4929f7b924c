"""From an utterance and its scene to a reading: the words that are meant, and the links between them."""
