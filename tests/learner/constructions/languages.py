"""Made-up languages. `sample` is tidy. `commands` has synonyms, filler words, numbers and meaning that no
word has.
"""

import random
from itertools import count, islice

import blick
from blick.demo.corpus import speech
from blick.hearing import as_pairs
from blick.scoring.evaluation import score

ACTIONS = {"lift": "raise", "hoist": "raise", "wipe": "clean", "polish": "clean", "fetch": "bring"}
THINGS = {"crate": "box", "carton": "box", "mug": "cup", "tea pot": "tea_pot", "lamp": "light"}
FILLERS = ["please", "now", "um", "robot", "kindly", "okay", "well", "so"]


def command(chance):
    action, thing = chance.choice(list(ACTIONS)), chance.choice(list(THINGS))
    words, roles = [action], f":object (o / {THINGS[thing]})"
    if chance.random() < 0.4:
        words.append(str(number := chance.randrange(2, 60)))
        roles = f":object (o / {THINGS[thing]} :count {number})"
    words.append(thing)
    if chance.random() < 0.25:
        words.insert(0, "never")
        roles += " :polarity -"
    for _ in range(chance.randrange(3)):
        words.insert(chance.randrange(len(words) + 1), chance.choice(FILLERS))
    return " ".join(words), f"(c / order :what (a / {ACTIONS[action]} :doer (m / machine) {roles}))"


def commands(size, seed=0):
    chance = random.Random(seed)
    return [command(chance) for _ in range(size)]


def irregular_commands(size, seed=0):
    """A thing's role goes by the action and the thing together, which no count of either can show."""

    def role(meaning):
        return ":object" if ("raise" in meaning) == ("box" in meaning or "cup" in meaning) else ":target"

    return [(text, meaning.replace(":object", role(meaning))) for text, meaning in commands(size, seed)]


def order(action, thing, more=""):
    return f"(c / order :what (a / {action} :doer (m / machine) :object (o / {thing}) {more}))"


PEOPLE = ("kim", "pat", "sam", "lee")
OBJECTS = {
    "drinks": ("tea", "milk", "juice", "soup"),
    "reads": ("book", "map", "note", "sign"),
    "wears": ("hat", "sock", "coat", "boot"),
}


def transitive(who, verb, what):
    return f"{who} {verb} {what}", f"(v / {verb} :agent (a / {who}) :theme (t / {what}))"


def choosy_verbs():
    pick = random.Random(0).choice
    return [transitive(pick(PEOPLE), verb, pick(OBJECTS[verb])) for verb in list(OBJECTS) * 50]


NOUNS = ("cat", "dog", "hen", "pig", "cow", "fox")
VERBS = {"agent": ("runs", "naps"), "theme": ("sees", "bites", "hugs"), "goal": ("gives", "sends")}


def gapped_speech(mirrored):
    """Statements of each kind, but only direct questions about a theme, and relatives with two gaps."""
    pick, variables = random.Random(0).choice, (f"x{number}" for number in count())

    def noun(relative=False):
        word, name = pick(NOUNS), next(variables)
        if not relative:
            return word, f"({name} / {word})"
        text, meaning = clause("theme", **{pick(["agent", "theme"]): ("", name)})
        return f"{word} that {text}", f"({name} / {word} :mod {meaning})"

    def clause(kind, **given):
        agent, theme, goal = (given.get(role) or noun() for role in ("agent", "theme", "goal"))
        verb = pick(VERBS.get(kind, ("says", "hopes")))
        text, roles = f"{agent[0]} {verb}", f":agent {agent[1]}"
        if kind in ("theme", "goal"):
            text, roles = f"{text} {theme[0]}", f"{roles} :theme {theme[1]}"
        if kind == "goal":
            text, roles = f"{text} to {goal[0]}", f"{roles} :goal {goal[1]}"
        if kind == "report":
            inner = clause(pick(list(VERBS)))
            text, roles = f"{text} if {inner[0]}", f"{roles} :report {inner[1]}"
        return text, f"({next(variables)} / {verb} {roles})"

    def passive():
        theme, verb = noun(), pick(VERBS["theme"])
        agent = noun()
        return f"{theme[0]} got {verb} by {agent[0]}", f"(v / {verb} :theme {theme[1]} :agent {agent[1]})"

    def question():
        text, meaning = clause("theme", theme=("", "(w / who)"))
        return f"who did {text}", meaning

    kinds = [lambda: clause(pick([*VERBS, "report"]))] * 3
    kinds += [passive, question, lambda: clause("theme", theme=noun(relative=True))]
    return [(spoken(text, mirrored), meaning) for text, meaning in (pick(kinds)() for _ in range(300))]


def spoken(text, mirrored):
    return " ".join(text.split()[:: -1 if mirrored else 1])


def sample(seed, size):
    return list(islice(speech(seed), size))


def means(grammar, text, meaning):
    found = blick.Analyzer(grammar).analyze(text).meaning
    return found is not None and found.same_as(blick.read_graph(meaning))


def exact(grammar, pairs):
    return score(blick.Analyzer(grammar), as_pairs(pairs), workers=1, coverage=False).overall.exact


def reloaded(grammar, edit=""):
    return blick.loads(blick.dumps(grammar) + edit)


def counted(pairs, grammar=None, without=()):
    """Learned without cues, which are slow to fit, for tests of what does not depend on them."""
    return blick.learn(pairs, grammar, without=["cues", *without])


def finished(pairs, **options):
    learner = blick.Learner(**options)
    list(learner.hear_pairs(pairs))
    learner.finish()
    return learner
