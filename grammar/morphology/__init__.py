"""The forms of words: stems, affixes and their spelling."""
