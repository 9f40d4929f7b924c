import pytest

import blick
from blick.output.display import as_row

TURKISH = """
root Noun
clitics
open concepts
role number, owner, relation
sounds Vowel "a e ı i o ö u ü {A} {I}"
sounds Back "a ı o u"
sounds Consonant "b d ğ k l m n p r t v z"
sounds Voiceless "k p t"

alternation HARMONY
  "{I}" -> "" / Vowel + _
  "{A}" -> "a" / Back Consonant* _
  "{A}" -> "e"
  "{I}" -> "ı" / Back Consonant* _
  "{I}" -> "i"
alternation VOICING unless Hard
  "p" -> "b" / _ + Vowel
alternation ASSIMILATION
  "{D}" -> "t" / Voiceless _
  "{D}" -> "d"

abstract construction Noun class noun
  affixes
    optional number: PLURAL
    optional owner: MY
    optional case: LOCATIVE
abstract construction Hard < Noun

affix PLURAL "-l{A}r"
  meaning
    self.number <- 'plural'
affix MY "-{I}m"
  meaning
    self.owner <- 'me'
affix LOCATIVE "-{D}{A}" price 3
  meaning
    self.relation <- 'in'

word EV "ev" < Noun means House
word KEDI "kedi" < Noun means Cat
word KITAP "kitap" < Noun means Book
word IP "ip" < Hard means Rope
word AT-ARABASI "at araba" < Noun means Cart
"""

VERBS = """
open concepts
role aspect, person
feature number: singular | plural
sounds Vowel "a e i o u"
sounds Consonant "b c d g h k l m n p r s t"

alternation DOUBLING for Doubling
  Consonant -> Consonant Consonant / Vowel _ + Vowel
alternation DIPHTHONG for Changing, THIRD
  "e" -> "ie" / _ Consonant* +
alternation EPENTHESIS
  "" -> "e" / "t" + _ "t"

abstract construction Ending
abstract construction Verb
  affixes
    ending: Ending
abstract construction Doubling < Verb
abstract construction Changing < Verb

affix THIRD "-a" < Ending
  agreement
    number <- singular
  meaning
    self.person <- 3
affix FIRST "-amos" < Ending
  meaning
    self.person <- 1
affix PARTICIPLE "ge-" ... "-t" < Ending
  meaning
    self.aspect <- 'perfect'
affix AGAIN "re-" < Ending
  meaning
    self.aspect <- 'again'

word MACH "mach" < Verb means Make
word WART "wart" < Verb means Wait
word PENS "pens" < Changing means Think
word STOP "stop" < Doubling means Stop
word MEET "meet" < Verb means Meet
  agreement
    number <- plural
word GEH "geh" < Verb means Go
  inflection
    PARTICIPLE "gegangen"
    AGAIN ""
"""


@pytest.fixture(scope="module")
def turkish():
    return blick.Analyzer(blick.loads(TURKISH))


@pytest.mark.parametrize(
    ("grammar", "segments", "meaning"),
    [
        (TURKISH, "ev-ler-im-de", "(h / House :number plural :owner me :relation in)"),
        (TURKISH, "kedi-m", "(c / Cat :owner me)"),
        (TURKISH, "kitab-ım", "(b / Book :owner me)"),
        (TURKISH, "kitap-ta", "(b / Book :relation in)"),
        (TURKISH, "ip-im", "(r / Rope :owner me)"),
        (TURKISH, "at araba-lar", "(c / Cart :number plural)"),
        (VERBS, "ge-mach-t", "(m / Make :aspect perfect)"),
        (VERBS, "ge-wart-et", "(w / Wait :aspect perfect)"),
        (VERBS, "re-mach", "(m / Make :aspect again)"),
        (VERBS, "piens-a", "(t / Think :person 3)"),
        (VERBS, "pens-amos", "(t / Think :person 1)"),
        (VERBS, "stopp-a", "(s / Stop :person 3)"),
        (VERBS, "gegangen", "(g / Go :aspect perfect)"),
    ],
    ids=lambda each: each[:20].strip(),
)
def test_a_word_is_taken_apart_and_put_together(grammar, segments, meaning):
    grammar, text = blick.loads(grammar), segments.replace("-", "")
    analysis = blick.Analyzer(grammar).analyze(text)
    assert analysis.complete and analysis.meaning.same_as(blick.read_scene(meaning))
    assert as_row(analysis)["morphemes"][0]["segments"] == tuple(segments.split("-"))
    assert blick.Producer(grammar).produce(meaning, 2).utterances == [text]


@pytest.mark.parametrize("text", ["evlar", "ev ler", "kitapım", "ibim", "kediim", "evlir"])
def test_a_wrong_form_of_a_known_word_is_neither_a_word_nor_a_guess(turkish, text):
    analysis = turkish.analyze(text)
    assert not analysis.complete and not analysis.guessed


@pytest.mark.parametrize(
    "text", ["mach", "gemach", "macht", "pensa", "piensamos", "gegeht", "regeh", "meeta"]
)
def test_forms_that_the_affixes_do_not_make(text):
    assert not blick.Analyzer(blick.loads(VERBS)).analyze(text).complete


def test_affixes_keep_their_order(turkish):
    assert turkish.analyze("evdeler").guessed == ["evdeler"]


def test_an_unknown_stem_with_known_affixes_is_guessed(turkish):
    analysis = turkish.analyze("zürafalarımda")
    assert analysis.complete and analysis.guessed == ["zürafalarımda"]
    assert analysis.meaning.same_as(blick.read_scene("(z / zürafa :number plural :owner me :relation in)"))
    assert not turkish.analyze("zürafa").complete


def test_why_not_gives_the_right_spelling_and_knows_affixes(turkish):
    assert 'EV + PLURAL is spelt "evler"' in turkish.why_not("evlar")[0]
    assert turkish.why_not("evde", "LOCATIVE") == ["LOCATIVE is used in the best analysis"]
    assert turkish.why_not("evde", "PLURAL")[1].startswith('no word here has "-l{A}r"')


def test_an_affix_has_its_price_and_is_drawn(turkish):
    analysis = turkish.analyze("evlerde")
    assert analysis.cost == 3
    assert "EV + PLURAL + LOCATIVE" in blick.draw(analysis) and "ev-ler-de" in blick.draw(analysis)


def test_a_slot_may_ask_for_an_affix():
    phrase = "construction AT < Noun\n constituents\n  a: EV\n  b: LOCATIVE\n form\n  a meets b"
    analyzer = blick.Analyzer(blick.loads(TURKISH + phrase))
    assert analyzer.analyze("ev kedide").complete and not analyzer.analyze("ev kedi").complete


def test_no_paradigm_is_listed_and_stems_come_and_go():
    grammar = blick.loads(TURKISH)
    repertoire = blick.Analyzer(grammar).inquiry("").repertoire
    assert len(repertoire.entries["EV"]) == 1 and repertoire.knows("evler")
    house = grammar.constructions["EV"]
    repertoire.remove("EV")
    assert not repertoire.knows("evler")
    repertoire.add(house)
    assert repertoire.knows("evler")


@pytest.mark.parametrize("text", [TURKISH, VERBS], ids=["nouns", "verbs"])
def test_it_reads_back_equal_without_warnings(text):
    grammar = blick.loads(text)
    assert blick.loads(blick.dumps(grammar)) == grammar
    assert blick.check_grammar(grammar).warnings == []


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('affix A "s"', 'an affix is "-s"'),
        ('word A "a" < Noun\n inflection\n  PLURALS "b"', "no affix called PLURALS. Did you mean PLURAL"),
        ('word A "a"\n affixes\n  b: EV', "EV is not an affix"),
        ('word A "a"\n affixes\n  repeated b: MY', "names its kind"),
        ('alternation A\n "a" -> "b" / Vowels _', "no class of sounds called Vowels"),
        ('alternation A for Soft\n "a" -> "b"', "no construction called Soft"),
        ('alternation A\n "a" -> Vowel', "becomes letters in quotes"),
        ('alternation A\n "a" -> "b" / Vowel', "indented lines such as"),
        ('affix A "-a"\n constituents\n  optional b: EV', "at most one constituent"),
        ("sounds A a e", "a name and then its members"),
    ],
)
def test_mistakes_are_explained(lines, cause):
    with pytest.raises(blick.BlickError, match=cause):
        blick.loads(TURKISH + lines)


DERIVING = """
open concepts
concept Person
role agent, number, tense
abstract construction Noun
  affixes
    optional number: PLURAL
abstract construction Verb
  affixes
    optional tense: PAST
abstract construction Adjective
affix PLURAL "-s"
  meaning
    self.number <- 'plural'
affix PAST "-ed"
  meaning
    self.tense <- 'past'
affix ER "-er" < Noun means Person
  constituents
    stem: Verb
  meaning
    stem.agent <-> self
affix EN "-en" < Verb
  constituents
    stem: Adjective
  meaning
    self <-> stem
word DARK "dark" < Adjective means Dark
"""


def test_an_affix_may_change_the_class_and_the_meaning():
    grammar = blick.loads(DERIVING)
    analyzer, meaning = blick.Analyzer(grammar), "(p / Person :number plural :agent-of (d / Dark))"
    analysis = analyzer.analyze("darkeners")
    assert analysis.meaning.same_as(blick.read_scene(meaning)) and ">Dark<" in blick.draw(analysis)
    assert blick.Producer(grammar).produce(meaning).utterance == "darkeners"
    words = ("dark", "darkened", "darker", "darkens", "darkenered")
    assert [analyzer.analyze(word).complete for word in words] == [True, True, False, False, False]
    assert blick.loads(blick.dumps(grammar)) == grammar


def test_the_new_keywords_are_still_names():
    text = (
        'concept affix, sounds, alternation, open, for, unless\nframe F\n affixes\nword affix "a" means for'
    )
    assert blick.loads(blick.dumps(blick.loads(text))) == blick.loads(text)
