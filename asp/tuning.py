"""The tuned numbers of analysis and production with a learned grammar, all chosen on development data."""

# Smoothing the counts (costs/learned.py)
GROUP_PRIOR = 5.0  # observations, before a word's own counts outweigh those of the next wider group
NOVELTY = 2.0  # ... and how many more for each distinct outcome seen, since variety promises more
SEAT_DISCOUNT = 0.8  # taken off each word's count in a slot: having been there once says little
NEVER_SEEN = 0.01  # the count given to a skip or an extra fragment, where there never was one
NEW_SPELLING = 1e-4  # the chance that a new word is this very one
# How many observations the wider estimate is worth beside...
AFFINITY_PRIOR = 3  # a concept's taste for a role
ENDING_PRIOR = 1  # an ending's taste for a construction
SHORTFALL_PRIOR = 2  # never having met what was expected
CONTEXT_PRIOR = 4.0  # a word's neighbours, on whether it means anything (costs/contexts.py)
LEAST_CONTEXT, TELLING_CONTEXT = 3, 1.5  # uses and nats, without which a context is not worth keeping

# Surcharges (facts/prices.py), in tenths of a bit, for the choices that counts alone make too often.
FIXED_WORD = 30  # A phrase gains too much by taking one, since its neighbours would have foretold it anyway.
EXTRA_FRAGMENT = 40  # Phrases that belong together would be left apart.
SKIPPED_NEW_WORD = 40  # Smoothing keeps too little of a slot's chance for a word that was never heard.

# Priors, in tenths of a bit, for what the counts do not record
DISTANT = 80  # passing over a nearer head (facts/prices.py)
# A little more than a new word's spelling costs, so that a typing slip wins only in a slot that seldom gets
# new words (cueing/misspellings.py).
SLIP = 140

# Counts beside cues (solving/search.py). Most cues are about particular words, and know nothing of a new one.
TRUST_WITH_NEW_WORDS = 60  # per cent
OFTEN_NEW, FEW_USES = 0.15, 500  # of the words that are heard, and the number that shows little
CUED_CONFLICTS = 3000  # A longer search goes on proving its answer, and hardly ever changes the meaning.

# Which concepts go together (linking/associations.py)
CHOOSINESS, CHOOSIEST = 3, 30  # times what the repeats among the bindings suggest, and the most

# What reaches the solver (cueing/hearing.py, cueing/salience.py)
LIKELY, CONCEIVABLE = 1e-2, 1e-5  # the least chance of a link. A scene may vouch for a far less likely one.
# In a long utterance the doubtful links multiply, and lead the solver astray more often than they help it.
FEW_WORDS, STRICTEST = 7, 12  # past which that chance grows, and by how many times at most
# How much dearer than a word's cheapest use another may be. The chart grows fast, so length narrows this.
WIDEST_MARGIN, NARROWEST_MARGIN = 50, 10
NARROWED_FROM, NARROWING = 10, 4  # words, and the loss of margin for each further one
IDLE_MARGIN = 150  # one so wide rules out too little to be worth the work

# Opening a role (learner/constructions/operators/opening.py)
COPIED = 0.8  # of its values must be spelt as they are said
LEAST_VALUES, LEAST_LONG = 6, 3  # different values, and those of several words among them
LEAST_NEW, NEW_SHARE = 2, 0.03  # values heard only once, and their share of its uses, if another role is open
SHARE_IF_NESTED = 0.3  # of them must be new, and as many long, since a stretch could swallow a phrase
LEAST_COMMANDS, WORDY = 30, 0.25  # pairs, and the share with a skipped word, for a sheet with no open role

# Offering stretches (linking/open_slots.py)
LONGEST_STRETCH = 30  # tokens
STRETCHES_PER_WORD, MOST_STRETCHES = 3, 90  # The right one is then missing from about 1 request in 50.
NEW_IN_A_VALUE = 0.45  # the chance that a new word starts a value, and that it continues one
# Tenths of a bit, for each new word in a stretch. A name's chance is spread over its edges and roles,
# so leaving it out would win too often. It sways the choice, and never the confidence.
NEW_WORD_REWARD = 25
# A known value passes for a new one in this share of its lessons, or nothing would be learned from its place.
DISGUISED_PER_USE, MOST_DISGUISED = 0.1, 0.5
SAME_ROLE = 55  # tenths of a bit for a role that a value has had, before anything is learned (value_cues.py)

# Confidence (results/confidence.py)
SURE = 0.92  # what `--strict` asks for, so that 95% of what it passes are right
# Each sign's usual weight, in tenths of a bit of log odds, and how far a grammar's own may be expected to lie
# from it. A fault weighs much until pairs show it to be harmless, since none shows a command that breaks off.
SIGNS = {
    "any": (15, 14),  # a tidy sheet deserves far more than the cues claim
    "log odds": (7, 1.5),  # half of what belief propagation claims
    "any exact": (13, 5),  # exact chances are nearly right as they are, and a few trials add mostly noise
    "exact odds": (14, 1.5),
    "lead": (10, 1.5),
    "new value": (-5, 7),
    "unproved": (-15, 40),
    "doubtful name": (-50, 25),  # just enough to fail `--strict`
    "unusual skip": (-60, 40),
    **dict.fromkeys(["guess", "unknown word", "word left out", "extra fragment"], (-95, 40)),
    **dict.fromkeys(["unusual top", "unusual role", "unusual filler"], (-120, 40)),
    **dict.fromkeys(["missing role", "unfinished"], (-120, 40)),
}
SUREST = {"log odds": 7, "exact odds": 4.5}  # nats, past which the odds of the cues tell nothing more
HORIZON = 50  # tenths of a bit, past which another meaning is no rival
LEAST_HEARD = 15  # pairs, below which counts are no ground for a figure
MANY_CUES, MOST_TRUST = 100, 60  # more than a person would write; per cent, past which the counts decide
OFTEN, NEARLY_ALWAYS = 5, 0.95  # uses that make a word familiar; the share of them that makes a role its due

# Calibration (learner/constructions/cues/calibration.py)
LEAST_HELD, SOME_HELD, ONE_IN, MOST_HELD = 8, 60, 34, 350  # pairs. Each takes a search, so they are few.
RUNS, LONGEST_RUN = 200, 25  # into which the pairs are cut, since neighbours share a topic
LONGEST_TRIED = 16  # words, since a longer pair can take many seconds

# Speaking: words in a row (costs/sequences.py), and where a construction is used (costs/settings.py)
# A word or construction that fits gets only so much back, since the other counts foretell it too.
SEQUENCE_SAY, BEST_FIT, SETTING_SAY = 0.7, -40, 0.7
SEQUENCE_DISCOUNT, UNHEARD_SYMBOL = 0.8, 1e-3  # off each count; the chance of a symbol before any count
OFTEN_MARKED = 0.2  # of a concept's uses have function words, if it is of the kind that takes them

# Speaking: prices, in tenths of a bit (production/)
# Sequences favour any word that fits its neighbours, so each function word has a price.
SPOKEN_FUNCTION_WORD, SPOKEN_CONSTRUCTION = 11, -15
SPOKEN_MARKING = -29  # "the", "a" and "your" split their counts, and would otherwise each lose to a bare noun
UNHEARD_FORM = 15  # of a word that has others
OVERDUE = 2  # times that a form should have been heard by now, if the language had it: "goed" is not said
MISHEARD = 400  # an utterance that would be misunderstood
PREEMPTION = 100  # for each loss. The way that won is often longer, and its words in a row are still rare.

# Speaking: what reaches the solver (production/thinning.py)
STACK_MARGIN = 60  # over the cheapest stack of constructions for the same thing
STACKS, LEAST_STACKS = 36, 4  # for all the things together, and for each
