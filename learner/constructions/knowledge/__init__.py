"""What the learner knows: words, constructions and remembered analyses."""
