"""Learning loose constructions, for speech that no set of phrases accounts for whole.

alignment.py finds which word names which thing, and readings.py turns that into links between words.
loosening.py makes words (lexicon.py) and constructions (shapes.py) of those. lessons.py and weighing.py learn
the cues that price them.
"""
