"""Time blick beside NLTK's FeatureChartParser, with an equivalent grammar. Needs the `benchmarks` extra.

python benchmarks/nltk_peer.py GRAMMAR TRAIN.jsonl HELD_OUT.jsonl [--sample N]

NLTK's grammar has the same words and classes, and builds the same meanings in a feature. It has one flat rule
for each way in which the constructions were stacked on a head in TRAIN. That favours NLTK: a rule for each
construction would be far more ambiguous. Nor does NLTK have to choose among its parses, as blick does.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import nltk

import blick
from asp.linking.bonds import constant_of
from asp.results.constructs import Construct
from asp.results.meaning import spelt
from asp.solving import listing
from grammar.model.constraints import Assign
from grammar.model.graph import Edge
from grammar.text.tokeniser import Tokeniser

_TRAINING_ROWS = 1500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grammar")
    parser.add_argument("train")
    parser.add_argument("held_out")
    parser.add_argument("--sample", type=int, default=500, help="held-out rows, drawn with seed 0")
    options = parser.parse_args()

    grammar = blick.load(options.grammar)
    rules = feature_grammar(grammar, _shuffled(options.train)[:_TRAINING_ROWS])
    peer = nltk.FeatureChartParser(nltk.grammar.FeatureGrammar.fromstring(rules))
    print(f"NLTK {nltk.__version__}, with {len(peer.grammar().productions())} rules")

    tokeniser, rows = Tokeniser(grammar.clitics), _shuffled(options.held_out)[: options.sample]

    def parse(pair: blick.Pair) -> list[Any]:
        tokens = tokeniser.tokenise(pair.utterance).tokens
        try:
            chart = peer.chart_parse([token.form for token in tokens if not token.is_punctuation])
        except ValueError:  # a word that the grammar lacks
            return []
        whole = chart.select(start=0, end=chart.num_leaves(), is_complete=True)
        return [edge.lhs()["SEM"] for edge in whole if edge.lhs()[nltk.featstruct.TYPE] == "Top"]

    # blick remembers the patterns of sentences. It starts with none, and the two parsers take turns.
    analyzer, timings, exact = blick.Analyzer(grammar), [], 0
    listing._of_pattern.cache_clear()
    for pair in rows:
        milliseconds, analysis = _timed(analyzer.analyze, pair.utterance)
        peer_milliseconds, meanings = _timed(parse, pair)
        if any(_graph(meaning).same_as(pair.meaning_graph()) for meaning in meanings):
            timings.append((pair, milliseconds, peer_milliseconds))
            exact += bool(analysis.meaning and analysis.meaning.same_as(pair.meaning_graph()))
    pairs, own_times, peer_times = zip(*timings, strict=True)
    print(f"NLTK finds the right meaning of {len(pairs)} of {len(rows)} sentences, which are the sample")
    print(f"blick chooses the right meaning of {exact} of those")
    _report("NLTK", peer_times, peer_times)
    _report("blick, one sentence after another", own_times, peer_times)
    _report(
        "blick, every pattern known", [_timed(analyzer.analyze, p.utterance)[0] for p in pairs], peer_times
    )
    unknown = []
    for pair in pairs:
        listing._of_pattern.cache_clear()
        unknown.append(_timed(analyzer.analyze, pair.utterance)[0])
    _report("blick, no pattern known", unknown, peer_times)


def feature_grammar(grammar: blick.Grammar, pairs: list[blick.Pair]) -> str:
    rules, analyzer = {"% start Top": None}, blick.Analyzer(grammar)
    for pair in pairs:
        analysis = analyzer.analyze(pair.utterance)
        if analysis.complete and len(analysis.constructs) > 1:
            top = analysis.fragments[0]
            rules[f"Top[SEM=?all] -> Phrase_{_class(top)}[SEM=?all]"] = None
            rules |= dict.fromkeys(_rules(top))
    for word in grammar.constructions.values():
        for form in word.forms if word.means else ():
            if isinstance(form, tuple):
                spelling = " ".join(map(repr, form[0].lower().split()))
                rules |= {f"Word_{each}[CONCEPT={word.means!r}] -> {spelling}": None for each in word.classes}
    return "\n".join(rules)


def _class(construct: Construct) -> str:
    return construct.head.entry.classes[0]


def _rules(phrase: Construct) -> Iterator[str]:
    """One rule for all the constructions around the phrase's head, and the rules of their other parts."""
    head = phrase.head
    parts, roles = [head], dict[Construct, dict[str, Construct | str]]({head: {}})
    shared = []
    for construct in (each for each in phrase.walk() if each.head is head and not each.word):
        named = {slot.name: head if slot is construct.entry.head else part for slot, part in construct.parts}
        parts += (part for part in named.values() if part is not head)
        for holder, role, filler, rule in construct.entry.bindings:
            own = roles.setdefault(named[holder], {})
            if filler:
                own[role] = named[filler]
            elif isinstance(rule.constraint, Assign):
                own[role] = repr(spelt(rule.constraint.values))
            else:  # it shares a filler of the head's
                (source,) = (path for path in rule.constraint.paths if path.owner != (holder,))
                shared.append((own, role, source.roles[0]))
    for own, role, source_role in shared:
        own[role] = roles[head][source_role]
    parts.sort(key=lambda part: part.start)

    def meaning(part: Construct | str) -> str:
        if isinstance(part, str):
            return part
        if part.word and not part.entry.means:
            return repr(constant_of(part.entry))
        if part not in roles:
            return f"?p{parts.index(part)}"
        filled = (
            f", {role.replace('-', '__')}={meaning(each)}" for role, each in sorted(roles[part].items())
        )
        return f"[CONCEPT=?p{parts.index(part)}{''.join(filled)}]"

    symbols = []
    for number, part in enumerate(parts):
        if part.word and not part.entry.means:  # a literal, or a word for a value such as +
            symbols.append(repr(part.word.token.form))
        elif part in roles:
            symbols.append(f"Word_{_class(part)}[CONCEPT=?p{number}]")
        else:
            symbols.append(f"Phrase_{_class(part)}[SEM=?p{number}]")
            yield from _rules(part)
    yield f"Phrase_{_class(head)}[SEM={meaning(head)}] -> {' '.join(symbols)}"


def _graph(meaning: Any) -> blick.Graph:
    nodes, edges = [meaning], []
    for source, node in enumerate(nodes):
        for role, value in node.items():
            if not isinstance(value, str):
                nodes += [value] * all(value is not each for each in nodes)
                value = next(number for number, each in enumerate(nodes) if each is value)
            if role != "CONCEPT":
                edges.append(Edge(source, role.replace("__", "-"), value))
    return blick.Graph(tuple(node["CONCEPT"] for node in nodes), tuple(edges))


def _shuffled(path: str) -> list[blick.Pair]:
    pairs = list(blick.read_pairs(path))
    random.Random(0).shuffle(pairs)
    return pairs


def _timed(function: Callable[[Any], Any], argument: Any) -> tuple[float, Any]:
    started = time.process_time()
    result = function(argument)
    return 1000 * (time.process_time() - started), result


def _report(name: str, times: Sequence[float], peer_times: Sequence[float]) -> None:
    figures = (
        f"{average.__name__} {average(times):.2f} ms ({average(peer_times) / average(times):.1f}x)"
        for average in (statistics.median, statistics.mean)
    )
    print(f"{name}: {', '.join(figures)}")


if __name__ == "__main__":
    main()
