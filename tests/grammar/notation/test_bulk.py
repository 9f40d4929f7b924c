"""Work that is shared between like words gives what each would get alone."""

import pytest

import blick
from grammar.compiling.inheritance import Heritage, make_entries

NOUNS = """\
feature number: singular | plural
concept Thing, Idea
concept Ball, Cup < Thing
concept Toy < Ball, Idea
abstract construction Noun class noun
  inflection
    singular "*": number <- singular
    plural "*y" -> "*ies" | "*s": number <- plural
"""


@pytest.mark.parametrize(
    "limit", ["self: Ball", "self: Idea"], ids=["a rule names the sibling", "the sibling has a subtype"]
)
def test_a_word_does_not_pass_because_a_better_fitting_sibling_did(limit):
    concepts = NOUNS.replace("concept Toy < Ball, Idea\n", "") if "Ball" in limit else NOUNS
    words = 'word BALL "ball" < Round means Ball\nword CUP "cup" < Round means Cup\n'
    with pytest.raises(blick.BlickError, match="CUP can never be used") as caught:
        blick.loads(f"{concepts}abstract construction Round < Noun\n  meaning\n    {limit}\n{words}")
    assert "BALL can" not in str(caught.value)


def test_the_short_way_to_a_bare_words_entries_gives_what_the_long_way_does():
    grammar = blick.loads(NOUNS + 'word TOY "dolly" | "toy" ... "up" < Noun means Toy price 2')
    word, heritage = grammar.constructions["TOY"], Heritage(("Noun",), grammar)

    def described():
        entries = make_entries(word, grammar, {("Noun",): heritage})
        return [vars(entry) | {"rules": [rule.key for rule in entry.rules]} for entry in entries]

    assert heritage.is_plain
    short, heritage.is_plain = described(), False
    assert short == described()
    assert len(short) == 4


def test_a_phrase_does_not_pass_because_a_like_one_did():
    def phrase(name, literal, order):
        return f'construction {name}\n  constituents\n    a: "{literal}"\n    b: any\n  form\n    {order}\n'

    good = phrase("ONE", "x", "a before b") + phrase("TWO", "y", "a before b")
    assert len(blick.loads(good).constructions) == 2
    with pytest.raises(blick.BlickError) as caught:
        blick.loads(good + phrase("THREE", "x", "a before c") + phrase("FOUR", "y", "a before c"))
    assert str(caught.value).count("no constituent called c") == 2


@pytest.mark.parametrize(
    ("header", "literal", "cause"),
    [("TWO", " ", "a literal word cannot be empty"), ("TWO class odd", "y", "no word class called odd")],
)
def test_a_like_phrase_still_has_its_own_names_and_words_checked(header, literal, cause):
    phrase = 'construction {}\n  constituents\n    a: "{}"\n'.format
    with pytest.raises(blick.BlickError, match=cause):
        blick.loads(phrase("ONE", "x") + phrase(header, literal))


def test_a_like_word_still_has_its_inflected_forms_checked():
    noun = 'abstract construction Noun\n  inflection\n    short "*y" -> "*"\n'
    with pytest.raises(blick.BlickError, match="spelling cannot be empty"):
        blick.loads(noun + 'word TOY "toy" < Noun\nword Y " y" < Noun\n')


def test_a_repeated_line_is_blamed_in_each_of_its_places():
    phrase = "construction {}\n  constituents\n\n# a remark\n    a: Nothing\n".format
    with pytest.raises(blick.BlickError) as caught:
        blick.loads(phrase("ONE") + phrase("TWO"))
    assert [(each.place.line, each.place.column) for each in caught.value.errors] == [(5, 8), (10, 8)]
