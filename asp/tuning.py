"""The tuned numbers of open slots and of confidence. docs/values.md and docs/confidence.md say on what."""

# Opening a role (learner/constructions/operators/opening.py)
COPIED = 0.8  # of its values must be spelt as they are said
LEAST_VALUES, LEAST_LONG = 6, 3  # different values, and those of several words among them
LEAST_NEW, NEW_SHARE = 2, 0.03  # values heard only once, and their share of its uses, if another role is open
SHARE_IF_NESTED = 0.3  # of them must be new, and as many long, since a stretch could swallow a phrase

# Offering stretches (linking/open_slots.py)
LONGEST_STRETCH = 30  # tokens
STRETCHES_PER_WORD, MOST_STRETCHES = 3, 90  # The right one is then missing from about 1 request in 50.
NEW_IN_A_VALUE = 0.45  # the chance that a new word starts a value, and that it continues one
# Tenths of a bit, for each new word in a stretch. A name's chance is spread over its edges and roles,
# so leaving it out would win too often. It sways the choice, and never the confidence.
NEW_WORD_REWARD = 25
# A known value passes for a new one in this share of its lessons, or nothing would be learned from its place.
DISGUISED_PER_USE, MOST_DISGUISED = 0.1, 0.5

# Confidence (results/confidence.py)
SURE = 0.92  # what `--strict` asks for, so that 95% of what it passes are right
# Each sign's usual weight, in tenths of a bit of log odds, and how far a grammar's own may be expected to lie
# from it. A fault weighs much until pairs show it to be harmless, since none shows a command that breaks off.
SIGNS = {
    "any": (15, 14),  # a tidy sheet deserves far more than the cues claim
    "log odds": (7, 1.5),  # half of what the cues claim, on speech to children and on requests alike
    "lead": (10, 1.5),
    "new value": (-5, 7),
    "unproved": (-15, 40),
    "doubtful name": (-50, 25),  # just enough to fail `--strict`
    "unusual skip": (-45, 40),
    **dict.fromkeys(["guess", "unknown word", "word left out", "extra fragment"], (-95, 40)),
    **dict.fromkeys(["unusual top", "unusual role", "unusual filler"], (-120, 40)),
    **dict.fromkeys(["missing role", "unfinished"], (-120, 40)),
}
SUREST = 7  # nats, past which the odds of the cues tell nothing more
HORIZON = 50  # tenths of a bit, past which another meaning is no rival
LEAST_HEARD = 15  # pairs, below which counts are no ground for a figure
MANY_CUES, MOST_TRUST = 100, 60  # more than a person would write; per cent, past which the counts decide
OFTEN, NEARLY_ALWAYS = 5, 0.95  # uses that make a word familiar; the share of them that makes a role its due

# Calibration (learner/constructions/cues/calibration.py)
LEAST_HELD, SOME_HELD, ONE_IN, MOST_HELD = 8, 60, 40, 350  # pairs. Each takes a search, so they are few.
RUNS, LONGEST_RUN = 200, 25  # into which the pairs are cut, since neighbours share a topic
LONGEST_TRIED = 16  # words, since a longer pair can take many seconds
