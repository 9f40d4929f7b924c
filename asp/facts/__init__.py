"""The facts that the encodings read, written for one utterance."""
