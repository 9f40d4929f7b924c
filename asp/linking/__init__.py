"""Analysis by loose constructions: links between words, priced by the cues around them.

sketch.py says what is known of each word, and cues.py names the cues. lattice.py lays out every link that the
constructions in ties.py allow, and weighs them against each other. search.py gives the likely ones to the solver.
"""
