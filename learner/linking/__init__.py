"""Learning loose constructions, for speech that no set of phrases accounts for whole.

alignment.py finds which word names which thing, and readings.py turns that into links between words.
loosening.py makes words and constructions of those, and weighing.py learns the cues that price them.
"""
