"""The solver's analyses, complete and partial, against plain enumeration, on small random grammars with gaps,
repeats, conditions, coordination, idioms, empty phrases, affixes and scenes.

Prices are random, so a cost stands for its analysis.
"""

from collections import Counter
from contextlib import suppress
from random import Random

import blick
from grammar.model.graph import Edge, Graph

from .enumeration import Unifier, chart, cheapest_patchwork, scene_cost
from .random_grammars import Word, across_the_board, as_text, random_grammar, random_sentence

MOST_ANALYSES = 12


def sentences(seeds, for_scenes, dearest=999):
    for random in map(Random, seeds):
        words, phrases = random_grammar(random, for_scenes, dearest)
        try:
            analyzer = blick.Analyzer(blick.loads(as_text(words, phrases)))
        except blick.BlickError as error:
            assert "can never be used" in error.cause
            continue
        tried = [random_sentence(random, words, phrases, random.choice("NV")) for _ in range(12)]
        tried.insert(0, across_the_board(random, words, phrases))
        for forms in [forms for forms in tried if 2 <= len(forms) <= 6][:3]:
            forms = [form[0].replace("e", "a") for form in forms] if for_scenes else forms
            yield random, words, phrases, analyzer, forms


def cases(seeds, for_scenes):
    """Each sentence with the trees and unifiers of its complete analyses, and how many trees were tried."""
    for random, words, phrases, analyzer, forms in sentences(seeds, for_scenes):
        with suppress(OverflowError):
            trees = [
                tree for tree in chart(words, phrases, forms, most_gaps=1)(0, len(forms)) if not tree.gaps
            ]
            sound = [(tree, unifier) for tree in trees if (unifier := Unifier(tree)).holds()]
            yield random, words, analyzer, " ".join(forms), sound, len(trees)


def phenomena(tree):
    source = tree.source
    if isinstance(source, Word):
        return {"empty"} if not source.form else {"affix"} if len(source.form) > 1 else set()
    found = {rule.sort for rule in source.rules} | {source.slots[number].modifier for number, _ in tree.parts}
    found |= {"gap in conjuncts"} if source.means == "And" and tree.gaps else set()
    return found.union(*(phenomena(part) for _, part in tree.parts if part))


def test_the_complete_analyses_are_those_that_enumeration_finds():
    seen = Counter()
    for _, _, analyzer, text, sound, tried in cases(range(40), for_scenes=False):
        if len(sound) <= MOST_ANALYSES:
            costs = list(dict.fromkeys(analysis.cost for analysis in analyzer.inquiry(text).complete()))
            assert costs == sorted(costs) and set(costs) == {each.cost for _, each in sound}, (
                blick.dumps(analyzer.grammar) + text
            )
            seen.update(set().union(*(phenomena(tree) for tree, _ in sound)), refused=len(sound) < tried)
            seen["shared role"] += any(each.is_shared for _, each in sound)
    wanted = {
        "extraposed",
        "repeated",
        "conjunct",
        "gap in conjuncts",
        "idiomatic",
        "empty",
        "affix",
        "refused",
        "shared role",
    }
    assert all(seen[each] >= 3 for each in {*wanted, "is", "is not", "typed", "differs", "limit"}), seen


def test_the_best_partial_analysis_is_the_cheapest_of_all():
    seen = Counter()
    for random, words, phrases, analyzer, forms in sentences(range(22), for_scenes=False, dearest=12):
        del forms[4:]
        forms.insert(random.choice([0, 2, 4]), "z")  # no word, so that nothing is complete
        with suppress(OverflowError):
            cheapest = cheapest_patchwork(chart(words, phrases, forms, most_gaps=3), len(forms))
            analysis = analyzer.analyze(" ".join(forms))
            assert (analysis.optimal, analysis.cost) == (True, cheapest), (
                blick.dumps(analyzer.grammar),
                forms,
            )
            seen.update(analysis.costs.keys())
            for each in analysis.constructs:
                seen.update(
                    key for slot, _ in each.parts for key, value in vars(slot.declared).items() if value
                )
    assert all(seen[each] >= 2 for each in ("gaps", "fragments", "repeated", "conjunct", "extraposed")), seen


def test_the_best_analysis_in_a_scene_is_the_cheapest_of_all():
    compared = 0
    for random, words, analyzer, text, sound, _ in cases(range(30), for_scenes=True):
        things = [random.choice(["A", "B", "AB"]) for _ in range(3)]
        relations = {(random.randrange(3), role, random.randrange(3)) for role in "rrssm"}
        edges = tuple(Edge(*each) for each in sorted(relations))
        if 0 < len(sound) <= 12 and len(text.split()) <= 5:
            analysis = analyzer.analyze(text, Graph(tuple(things), edges))
            cheapest = min(each.cost + scene_cost(each, words, things, relations) for _, each in sound)
            assert (analysis.complete, analysis.cost) == (True, cheapest), (
                blick.dumps(analyzer.grammar) + text
            )
            compared += 1
    assert compared >= 18
