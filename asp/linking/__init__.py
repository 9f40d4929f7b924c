"""Analysis by loose constructions: links between words, priced by the cues around them.

sketch.py says what is known of each word, and cues.py names the cues. lattice.py weighs every possible link
against its rivals, options.py keeps the likely ones, and search.py gives those to the solver.
"""
