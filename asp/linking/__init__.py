"""Links between words, and the cues that price them, whichever construction makes the link.

bonds.py reads the links off a construction. sketch.py says what is known of each word, and cues.py names the
cues. lattice.py weighs every possible link against its rivals, options.py keeps the likely ones, and facts.py
tells the solver.
"""
