"""How good the labels are, and how they improve with more speech."""
