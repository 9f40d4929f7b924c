"""The hidden Markov model: training it on either device, and tagging words with its states."""
