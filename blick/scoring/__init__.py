"""How well a grammar, or the learner, does on pairs."""
