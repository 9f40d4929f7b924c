"""From the reading of a pair to its analysis by the grammar so far."""
