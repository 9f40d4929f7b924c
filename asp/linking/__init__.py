"""Links between words, and the cues that price them, whichever construction makes the link.

bonds.py reads the links off a construction, and arcs.py sorts them into kinds. word_lattice.py says what each
word may mean, and cues.py names the cues. factor_graph.py weighs every possible link against its rivals,
options.py keeps the likely ones, and facts.py tells the solver.
"""
