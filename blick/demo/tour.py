"""What `blick demo` shows."""

from itertools import islice

from rich.console import Console

import blick
from blick.demo.corpus import speech
from blick.output.display import console, show
from grammar.notation.cxg.writer import write_construction
from grammar.text.tokeniser import Tokeniser

_OVERHEARD, _WITH_SCENES, _HELD_OUT = 3000, 200, 60
_NOVEL = "the girl gorps the ball"
_SHOWN = {"word": 3, "hypothesis": 4, "merge": 3, "composition": 6}


def tour() -> None:
    screen = console()
    screen.print("The corpus is synthetic: a few English patterns, filled at random.")
    categories = _find_nouns_and_verbs(screen)
    grammar = _learn(screen, categories)

    screen.rule("3. Analysing new sentences", align="left")
    analyzer = blick.Analyzer(grammar, categories)
    for text in ("the pig gives a drum to the baby", "don't kick the cat", _NOVEL):
        show(analyzer.analyze(text), screen)
    screen.print("The same novel verb without the HMM's labels:")
    show(blick.Analyzer(grammar).analyze(_NOVEL), screen)
    score = blick.evaluate(grammar, islice(speech(seed=3), _HELD_OUT), categories).overall
    screen.print(
        f"On {score.rows} freshly generated sentences, {score.exact:.0f}% of the meanings are exactly right."
    )


def _find_nouns_and_verbs(screen: Console) -> blick.Categories:
    screen.rule(f"1. An HMM overhears {_OVERHEARD:,} sentences, knowing a few seed nouns", align="left")
    tokenise = Tokeniser().tokenise
    overheard = [tokenise(pair.utterance) for pair in islice(speech(seed=1), _OVERHEARD)]
    categories = blick.train_categories(overheard, states=30, device="cpu")
    for utterance in categories.label([*overheard[:2], tokenise(_NOVEL)]):
        screen.print(
            " ".join(f"{token.written}/{token.labels[0][0]}" for token in utterance.tokens), soft_wrap=True
        )
    screen.print()
    return categories


def _learn(screen: Console, categories: blick.Categories) -> blick.Grammar:
    screen.rule(
        f"2. The learner starts from nothing, and hears {_WITH_SCENES} sentences with scenes", align="left"
    )
    learner = blick.Learner(categories=categories)
    left, seen = dict(_SHOWN), set[str]()
    for step in learner.hear_pairs(islice(speech(seed=2), _WITH_SCENES)):
        for event in (event for event in step.events if left.get(event.operator) and event.name not in seen):
            seen.add(event.name)
            left[event.operator] -= 1
            screen.print(str(event), soft_wrap=True)
    grammar = learner.finish()
    phrases = [construction for construction in grammar.constructions.values() if construction.constituents]
    words = len(grammar.constructions) - len(phrases)
    screen.print(f"...\n\nIt ends with {words} words and {len(phrases)} other constructions, such as:\n")
    largest = max(phrases, key=lambda each: grammar.usage.used[each.name] * len(each.meaning))
    screen.print(write_construction(largest, grammar.usage), "\n")
    return grammar
