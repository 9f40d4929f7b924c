"""The tuned numbers of the construction learner. Those of its cues are in cues/tuning.py."""

# The loop (learner.py). Reorganising reads the whole memory, so it comes more rarely as that grows.
GROWTH, LEAST_INTERVAL, MOST_INTERVAL = 0.3, 5, 5000  # a share of the pairs so far, and its bounds
REPLAY_GROWTH, QUICKLY_REPLAYED = 2, 1000  # past so many pairs, aligning anew waits until they have doubled
ROOT_EVIDENCE, ROOT_SHARE = 200, 0.98  # pairs, and the share analysed whole, before a root is named

# The prior of the description length, in bits (description_length.py)
CONSTRUCTION_BITS, CONSTITUENT_BITS, LINK_BITS = 4, 2, 8
NAMED_WORD_BITS, NAMED_GROUP_BITS = 10, 3  # one word of a thousand, and one class or concept of a few
ENTRY_BITS, CUE_BITS = 40, 30  # to spell a word, and to name a cue with its weight

# Alignment (alignment/)
MODEL_1_PASSES, ALIGNMENT_PASSES = 20, 15  # for the start without local optima, and for the full model
WITHOUT_DISTANCE, WITHOUT_SILENCE = 3, 5  # early passes, before either could be estimated
IDLE_PRIOR, SILENT_PRIOR = 0.3, 0.1  # counts, so that any form may mean nothing, and any thing go unsaid
LEAST_SENSE_SHARE = 0.2  # of a form's occurrences, for a sense that its spelling does not suggest
RESEMBLANCE, SIMILAR = 0.05, 40  # what it is worth beside being spelt alike, and per cent of the letters
USUALLY_SAID, SURE_SIGN = 0.65, 0.8  # of a thing's uses have a word; of a form's uses come with the thing
MARKER_AS_NAME = 0.4  # the odds for a form that marks one of a thing's roles, of naming the thing itself
PLENTY = 50  # uses, from which cues can tell when a form has a sense that it seldom has
MENTIONS_AGAIN = 0.4  # of a form's occurrences, for it to be taken as another mention of a thing
REPEATED = 0.01  # of a role's holders have it twice, if it takes any number of fillers
EXPERIENCED = 20  # pairs, after which a form that was never heard is unlikely to be a function word

# Word classes (knowledge/classes.py)
SECOND_CLASS = 0.15  # the share of a word's uses that earns it another class
LEAST_OPEN = 10  # members that a class needs before unknown words are tried in it

# Whose a function word is (parsing/markers.py)
FUNCTION_WORD = 1500  # a form that is idle once in this many words is a function word
MARKER_REACH = 2  # words from its host
HABIT_PRIOR = 3  # uses, before a word's own habits outweigh those of its group
PRONOUN = 200  # a word with one in this many of all uses may be a pronoun, and says little of rarer ones
MOSTLY, ONE_ROLE = 0.6, 0.75  # of a form's uses: with a word or two, which binds it; with one role
CLEARLY = 0.1  # nats for each time that the form is heard, by which its neighbour must foretell it better
GENERAL = 0.1  # a form that comes with this share of all dependents is too common to be foretold
SELDOM = 0.1  # of the usual rate. A word that takes a form less often does not have it for its own.

# The operators (operators/)
FEW_FILLERS = 8  # words that are listed as fillers of gaps, rather than admitted by their class
ENTRENCHED_USES, TAKEN_OVER = 8, 0.45  # before a word may get its own construction; its share of a slot
LEAST_SISTERS = 3  # that differ only in one function word, before they get an abstract parent
ITEM_PRIOR = 5  # uses, before an item's own fillers count for more than its parent's
FAIR_TRIAL = 10  # times that its words must be heard without it, before a young construction is forgotten
LONG_TRIAL = 1000  # pairs, after which it is no longer young
FEW_PAIRS = 200  # among which even one meeting with a kind of link counts
NOISE = 1500  # a kind of link that is met less than once in this many pairs is taken for noise
RIVALS = 3  # the most used ones are tried in speaking: only a common construction is overgeneralised
