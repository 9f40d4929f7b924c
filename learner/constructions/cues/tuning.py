"""The numbers behind the learning of cues. All were chosen on development data."""

# Whether cues are needed: the counts are tried on pairs that are held out of them.
TRIALS, LEAST_TRIALS = 100, 15  # pairs
LONGEST_TRIED, TRIAL_CONFLICTS = 14, 2000  # words, and conflicts: where counts are unsure, they are slow
# The shares of wrong answers at which cues begin to have a say, and have all of it. A few are nobody's fault.
TOLERABLE, HOPELESS = 0.06, 0.2
LEAST_TRUST = 25  # per cent, which the counts keep even so: they choose among the constructions for a link

# The lessons.
STRETCH = 50  # pairs, about as many as stay with one topic, which are seen without their own counts
MOST_SEARCHED = 12_000  # pairs, for cues. Those too rare to turn up in so many would be dropped anyway.
DISGUISED, DISGUISED_IF_RARE = 0.02, 0.8  # of the verbs pass for new ones, and more, of those in a frame once
LABELS_OF_NEW_VERBS = {"verb": 8, "noun": 1, "other": 1}  # since a tagger is often wrong about a new word
UNTAGGED = 0.05  # of the pairs are also seen without states, so that cues do with another tagger, or none

# AdaGrad (Duchi, Hazan and Singer 2011). The first two numbers are for few pairs and many, with a gradual
# change between. Among few, a rare cue would be learned by heart, so it must earn its weight slowly.
# Among many, rare cues are all that is left to learn. The third is for the cues of values.
PAIRS = (4000, 12_000)
RATE = (0.15, 0.1, 0.22)
FIRST_ACCUMULATOR = (30, 0.1, 30)  # the sum of squared gradients that each weight starts from
DROPOUT = (0.3, 0.2, 0.2)  # of the cues are hidden at random, so that each learns to do without the others
PASSES = (3, 5, 3)
HANDFUL = 140  # lessons. So few could never overcome a large accumulator, so theirs is about 1.
LOYALTY = 30  # a strong weight that was learned earlier is slow to change
MARGIN = 1.0  # nats by which the right link should win
BATCH, LEAST_BATCHES = 32, 32
# A small corpus gets further passes, up to so many steps, lessons in all, and passes.
MOST_STEPS, MOST_LESSONS, MOST_PASSES = 300, 7000, 15

# Pruning. On speech to children, four times as many weights are worth only half a point.
LEAST_WEIGHTS, WEIGHTS_PER_PAIR = 30_000, 2.8  # that a grammar may have
LEAST_WEIGHT = 0.5  # in tenths of a bit, below which a weight rounds to nothing
DRAFT = 4  # times as many weights as will be kept, since they have not yet made up for the rest
MANY_LINKS = 7000  # as in 3,000 sentences to a child or 500 of a newspaper. Past it, pruning starts early...
SPARE = (8, 4, 2)  # ... and leaves so many times as many weights as will be kept, after each pass
