import pytest

import blick
from asp.analyser import MAX_WORDS, Analyser
from grammar.text.tokeniser import Tokeniser

WORDS = """
concept Entity
concept Human, Object < Entity
concept Ball < Object
frame Throw
  thrower: Human
  throwee: Object
word YOU "you" means Human
word THROW "throw" means Throw
word BALL "ball" means Ball
"""
TWO_WORD = """
construction YOU-THROW
  constituents
    who: YOU
    verb: THROW
  form
    who before verb
  meaning
    verb.thrower <-> who
  designates verb
construction THROW-BALL
  constituents
    verb: THROW
    what: BALL
  form
    verb before what
  meaning
    verb.throwee <-> what
  designates verb
"""
ATTACHMENTS = """
concept Box
role near
word BOX "box" means Box
construction NEAR used 1
  constituents
    one: any
    word: "near"
    other: any
  form
    one meets word meets other
  meaning
    one.near <-> other
    self <-> one
construction OTHER used 3
  constituents
    word: "other"
    box: BOX
"""
POLYSEMY = """
concept Shore, Lender
word BANK-RIVER "bank" means Shore {}
word BANK-MONEY "bank" means Lender {}
"""


def analyze(grammar, text, **options):
    return blick.Analyzer(blick.loads(grammar)).analyze(text, **options)


def means(analysis, penman):
    return analysis.meaning is not None and analysis.meaning.same_as(blick.read_graph(penman))


def test_two_constructions_share_a_constituent():
    analysis = analyze(WORDS + TWO_WORD, "you throw ball")
    assert analysis.complete
    assert analysis.constructions == {"YOU", "THROW", "BALL", "YOU-THROW", "THROW-BALL"}
    assert means(analysis, "(t / Throw :thrower (h / Human) :throwee (b / Ball))")


def test_a_role_is_filled_once():
    analysis = analyze(WORDS + TWO_WORD, "throw ball ball")
    assert means(analysis, "(t / Throw :throwee (b / Ball)) (c / Ball)")
    assert analysis.costs == {"fragments": 100}


@pytest.mark.parametrize(
    ("text", "meaning", "skipped"),
    [
        ("Don't throw a ball", "(t / Throw :throwee (b / Ball))", ["Do", "n't", "a"]),
        ("ball you throw", "(b / Ball) (t / Throw :thrower (h / Human))", []),
        ("throw you ball", "(h / Human) (t / Throw :throwee (b / Ball))", []),
        ("you ball", "(h / Human) (b / Ball)", []),
    ],
)
def test_unknown_extra_and_missing_words_give_a_partial_analysis(text, meaning, skipped):
    analysis = analyze(WORDS + TWO_WORD, text)
    assert means(analysis, meaning)
    assert (analysis.skipped, analysis.complete, analysis.optimal) == (skipped, False, True)


@pytest.mark.parametrize("text", ["", "?", "blick"])
def test_nothing_known_has_no_meaning(text):
    analysis = analyze(WORDS, text)
    assert (analysis.meaning, analysis.complete) == (None, False)


def test_final_punctuation_is_free_unless_the_grammar_mentions_it():
    assert analyze(WORDS, "ball ?!").complete
    assert analyze(WORDS, "ball , ball").skipped == [","]
    assert not analyze(WORDS + 'word QUERY "?"', "ball ?").complete


def test_only_cued_constructions_are_sent():
    analysis = analyze(WORDS + TWO_WORD, "you throw")
    assert analysis.cued == {"YOU", "THROW", "YOU-THROW"}
    assert "THROW-BALL" not in "\n".join(analysis.program.facts)


def test_with_a_root_a_dear_complete_analysis_beats_a_cheap_partial_one():
    dear = WORDS + TWO_WORD.replace("YOU-THROW", "YOU-THROW unused 100000")
    assert not analyze(dear, "you throw").complete
    rooted = analyze(dear + "root YOU-THROW", "you throw")
    assert rooted.complete
    assert rooted.cost > analyze(dear, "you throw").cost
    assert not analyze(dear + "root YOU-THROW", "throw ball").complete


def test_counts_choose_a_sense():
    assert means(analyze(POLYSEMY.format("used 2", "used 9"), "bank"), "(x / Lender)")
    assert means(analyze(POLYSEMY.format("used 2", "used 9 unused 500"), "bank"), "(x / Shore)")


def test_the_n_best_are_distinct_and_in_order():
    analyses = blick.Analyzer(blick.loads(POLYSEMY.format("used 1", "used 7"))).n_best("bank", 9)
    assert [(each.cost, each.constructions) for each in analyses] == [
        (0, {"BANK-MONEY"}),
        (20, {"BANK-RIVER"}),
        (250, set()),
    ]


def test_strict_wants_a_complete_analysis_without_a_guess_or_a_tie():
    assert analyze(WORDS + TWO_WORD, "you throw ball", strict=True).meaning
    assert analyze(WORDS + TWO_WORD, "don't throw ball", strict=True).meaning is None
    tied = analyze(POLYSEMY.format("", ""), "bank", strict=True)
    assert (tied.meaning, tied.tie, tied.complete) == (None, True, True)
    guessed = analyze(WORDS + "word NEW <unknown>", "blick", strict=True)
    assert (guessed.meaning, guessed.guessed, guessed.complete) == (None, ["blick"], True)


def test_two_derivations_of_one_meaning_are_not_a_tie():
    twice = WORDS + TWO_WORD + TWO_WORD.replace("construction ", "construction ALSO-")
    assert analyze(twice, "you throw ball", strict=True).tie is False


def test_many_tied_attachments_are_proved_optimal():
    analysis = analyze(ATTACHMENTS, " near ".join(["box"] * 13))
    assert (analysis.cost, analysis.complete, analysis.optimal) == (12 * 10, True, True)


def test_a_search_that_is_cut_short_says_so():
    utterance = Tokeniser().tokenise(" near z ".join(["box"] * 3) + " near box" * 6)
    analysis = Analyser(blick.loads(ATTACHMENTS), max_conflicts=1).best(utterance)
    assert not analysis.optimal
    assert analysis.cost >= Analyser(blick.loads(ATTACHMENTS)).best(utterance).cost


def test_a_construction_of_one_part_cannot_support_itself():
    cycle = """
concept Ball
abstract construction Any
word BALL "ball" < Any means Ball
construction A < Any
  constituents
    inner: Any
  meaning
    self <-> inner
construction B < Any
  constituents
    inner: A
  meaning
    self <-> inner
root B
"""
    assert repr(analyze(cycle, "ball").fragments) == "(B(A(BALL)),)"


def test_free_order():
    free = WORDS + TWO_WORD.replace("  form\n    who before verb\n", "")
    assert analyze(free, "throw you").complete
    assert analyze(free, "you throw").complete


def test_the_order_of_definitions_does_not_change_an_analysis():
    definitions = POLYSEMY.format("", "").strip().split("\n")
    meanings = {
        blick.write_graph(analyze("\n".join(order), "bank").meaning)
        for order in (definitions, definitions[::-1])
    }
    assert len(meanings) == 1


def test_a_long_utterance_is_refused():
    with pytest.raises(blick.BlickError, match=f"the limit is {MAX_WORDS}"):
        analyze(WORDS, "ball " * (MAX_WORDS + 1))


def test_names_and_words_stay_text_in_the_program():
    hostile = r"""
concept `a"). #script (python) %* \\`
role `r"\\`
word `W"\\` "%" | "\"" means `a"). #script (python) %* \\`
construction `C "\\ %*`
  constituents
    `x"`: `W"\\`
    y: "#script"
  meaning
    `x"`.`r"\\` <- "\"quoted\""
  designates `x"`
"""
    analysis = analyze(hostile, "% #script")
    assert analysis.complete
    assert analysis.meaning.concepts == ('a"). #script (python) %* \\',)
    assert analysis.constructions == {'W"\\', 'C "\\ %*'}
    assert len(blick.read_graph(blick.write_graph(analysis.meaning)).edges) == 1
