"""Learning constructions from utterances and scenes. learner.py has the loop.

alignment/ finds which word names which thing, and so how the words are linked. frames.py gathers each head's
dependents and function words, and cover.py accounts for those with constructions. operators/ change the
constructions, hierarchy.py arranges them, and cues/ corrects what their counts get wrong.
"""
