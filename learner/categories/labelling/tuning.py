"""The default method's tuned numbers. docs/categories.md says on which speech they were chosen.

`X_FROM` and `X_SLOPE` make a soft threshold: a logistic curve that is a half at `X_FROM`.
A state's variety is the number of words that it chooses among (its perplexity).
"""

# Forms of one word (paradigms.py)
MOST_WORDS = 12_000  # the commonest. The work grows with the pairs of words.
SHORTEST_STEM, LONGEST_PREFIX, LONGEST_SUFFIX = 3, 2, 5  # letters
BY_CHANCE = 5  # stems that any two frames may share
WEAKEST = 0.12  # a cosine, below which two words merely rhyme

# What the counts say of a state (profiles.py)
OPTIONAL_FROM, OPTIONAL_SLOPE = 0.7, 15  # overlap between what follows a state and what would without it
FUNCTIONLIKE_FROM, FUNCTIONLIKE_SLOPE = 0.7, 15  # likeness of context to a function state
SIZEABLE = 0.25  # of the mean size. A smaller state may have many forms by chance.
FEW_FORMS = 0.05  # so that where no word is inflected, no state seems to be

# The strength of each cue to a state's label (state_labels.py). The states that are like it together weigh 1.
SEEDS = 8.5  # noun: the seeds live there
LIKE_SEEDS = 1.7  # noun: an open class like the seeds' states
LIKE_PRONOUNS = 0.5  # noun: a closed class like them
LEANS = 4.9  # noun: an open class that leans on function words
CLINGS_TO_VERBS = 2.0  # noun: a few bare words beside verbs are pronouns
BESIDE_NOUNS = 5.1  # verb: it has arguments
MANY_FORMS = 5.0  # verb: it is inflected most
OPTIONAL = 1.0  # other: it leaves what comes next as it was, or stands alone
CLINGS_TO_NOUNS = 2.0  # other: it modifies common nouns
NO_CUE = 0.03  # other: what a state is when nothing speaks
SHOWN = (1.3, 2.0, 0.0, 2.0)  # each label, as a grammar showed it. A thing makes its state a seeded one.
SHOWN_SMOOTHING = 2  # words, so that one word cannot label its state

# When those cues apply
FULLY_SEEDED = 0.7  # a share of a state's tokens, or of the best state's seeds
NOUNLIKE_FROM, NOUNLIKE_SLOPE = 0.45, 20  # likeness to a seeded state
MANY_FORMS_FROM, MANY_FORMS_SLOPE = 0.7, 10  # of those of the state that has most
VERB_FORMS, PRONOUN_FORMS = 0.8, 0.4  # likewise: a verb has at least so many, and a pronoun at most
PRONOUN_FROM, MODIFIER_FROM, CLINGING_SLOPE = 0.42, 0.33, 20  # the chance of the neighbour, on one side
CLOSED, OPEN = 20, 100  # varieties: a pronoun's state has less, and a common noun's more
HOP = 0.85  # what is left of a likeness that goes through another state
PAST_FUNCTION = 0.3  # what a neighbour counts for with a function word between

# How labels spread between states
WORDS_OVER_CONTEXT = 0.75  # what saying the same words counts for, beside standing in the same places
NEAREST_COUNT_MOST = 4  # a power of the likeness
UNLIKE = 0.02  # a state with less likeness than this in all keeps to its own cues

# A word's own label (word_labels.py). Smoothing is added to the count of each label, and a power is the
# weight of one kind of evidence against the word's states.
WORD_SMOOTHING = 0.5
RELATIVES_SMOOTHING, RELATIVES_POWER = 0.68, 4  # its other forms
ENDING_SMOOTHING, ENDING_POWER, LONGEST_ENDING = 10, 5.6, 4  # words that end in the same letters
USE_SMOOTHING, USE_POWER = 1, 4  # its uses by a grammar
FAMILIAR = 140  # occurrences, at which a word's ending has half of its say
SEED_ODDS, NOUN_ODDS = 30, 0.85  # states that hold nouns hold much else besides

# A token's label (labeller.py, methods.py)
NEW_VERB_ODDS, MANY_FORMS_ODDS = 3, 30  # where a verb is lacking, a new or much inflected word may be it
NAME_ODDS = 1000  # a capital inside a sentence all but proves a name
TRUST_IN_SLOT = 0.8  # half of real speech has no verb
LONGEST_CALL = 4  # tokens, as in "Hello, Anne!", which is no title
SKIPPED = 0.4  # what a word's being left out of a meaning counts for: many nouns are, too
RARER = 0.002  # of two sure verbs, the commoner is more likely to be an auxiliary

# Finding function words where no list fits (function_words.py)
TRIAL_PASSES, FUNCTION_STATES = 30, 14  # of the rough HMM in which they are sought
MOST_VARIETY, MOST_FORMS = 20, 0.35  # of a closed class. Forms are a share, as in MANY_FORMS_FROM.
AUXILIARY_FORMS = 0.2  # a verb's state with fewer forms holds auxiliaries
SELDOM = 0.14  # at one of the utterance's edges
LEAST_PRONOUNS = 2.5  # a variety: they come in sets
OFTEN, ALWAYS = 0.45, 0.8  # a pronoun is often beside a verb, an auxiliary always, an article beside a noun
NEARLY = 0.15  # as often beside a verb, on each side, as a seeded state is
QUESTION_WORD = 0.75  # of its uses are in questions. Most such words stand for a noun, as pronouns do.
LEAST_SHARE, COMMONEST = 0.0005, 0.015  # of the corpus, for one word
CLEARLY = 0.8  # of the uses of one of the commonest words, if it is to stay a noun or a verb
