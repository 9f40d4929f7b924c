import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import blick
from grammar.model.constraints import Assign, Constant, Path
from grammar.model.definitions import Concept, Constituent, Construction, Example, Filler, Role
from grammar.model.usage import SKIPPED
from grammar.notation.cxg.reader import read_grammar

PHRASE = """concept Ball
role theme
word BALL "ball" means Ball
construction C
  constituents
    a: BALL
    b: BALL
"""
FRAME = "concept Human, Ball\nframe Throw\n  thrower: Human\n"


def test_the_order_of_definitions_does_not_matter(examples):
    text = (examples / "features.cxg").read_text()
    backwards = "\n\n".join(reversed(text.split("\n\n")))
    assert blick.loads(backwards) == blick.loads(text)
    assert blick.dumps(blick.loads(backwards)) == blick.dumps(blick.loads(text))


def test_format_1_still_opens(examples):
    grammar = blick.load(examples.parent / "tests/stored/format-1.cxg")
    assert grammar.usage.tables["agent-VERB", "agent"] == {"DOG": 2, "'S": 1}
    assert (grammar.usage.utterances, grammar.usage.unused["agent-VERB"]) == (3, 1)
    assert blick.check(grammar) == []


awkward = st.one_of(
    st.sampled_from(
        ["self", "form", "any", "means", "class", "weight", "used", "as", "word", "3", "-", "_", "a b"]
    ),
    st.text(st.characters(codec="utf-8", exclude_categories=["M", "Cn"]), min_size=1, max_size=6),
).filter(lambda text: text.strip() and unicodedata.is_normalized("NFC", text))


@given(awkward, awkward, awkward, awkward)
def test_any_text_can_be_a_name_or_a_word(concept, role, name, spelling):
    grammar = blick.Grammar(concepts={concept: Concept(concept)}, roles={role: Role(role)}, classes={name})
    grammar.constructions[name] = Construction(name, forms=((spelling,),), means=concept, classes=(name,))
    grammar.constructions[name + "2"] = Construction(
        name + "2",
        constituents=(Constituent(role, Filler(constructions=(name,))),),
        meaning=(Assign(Path((role,), (role,)), (Constant(spelling), concept), name=name),),
        designates=role,
    )
    grammar.examples.add(Example(spelling))
    grammar.usage.add((name + "2", role), name, 2)
    grammar.usage.add(SKIPPED, spelling, 1)
    assert blick.loads(blick.dumps(grammar)) == grammar


def test_any_script():
    grammar = blick.loads('concept नदी, แม่น้ำ\nword नदी "नदी" means नदी\nword แม่น้ำ "แม่น้ำ" means แม่น้ำ')
    assert blick.Analyzer(grammar).analyze("แม่น้ำ नदी").meaning.concepts == ("แม่น้ำ", "नदी")


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("  ", "\t"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace("  form\n", "\n  # a comment\n\n  form:\n"),
        lambda text: text.replace('"ball"', "“ball”").rstrip(),
    ],
)
def test_a_file_as_people_save_it(examples, tmp_path, resave):
    path = tmp_path / "resaved.cxg"
    path.write_bytes(resave((examples / "throwing.cxg").read_text()).encode())
    assert blick.load(path) == blick.load(examples / "throwing.cxg")


def test_imports_are_relative_and_read_once(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "main.cxg").write_text('import "parts/words.cxg"\nimport "parts/things.cxg"')
    (tmp_path / "parts/words.cxg").write_text('import "things.cxg"\nword BALL "ball" means Ball')
    (tmp_path / "parts/things.cxg").write_text('import "../main.cxg"\nconcept Ball')
    assert blick.load(tmp_path / "main.cxg") == blick.loads('concept Ball\nword BALL "ball" means Ball')


def test_a_mistake_has_file_line_caret_cause_and_suggestion(tmp_path):
    path = tmp_path / "g.cxg"
    path.write_text('concept Ball\nword BALL "ball" means Bal\n')
    with pytest.raises(blick.BlickError) as raised:
        blick.load(path)
    assert str(raised.value).split("\n") == [
        f"{path}:2:24: there is no concept or frame called Bal. Did you mean Ball?",
        '  word BALL "ball" means Bal',
        "                         ^",
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("constructon C", 1, "Did you mean construction?"),
        ("word BALL ball", 1, "spelling in quotes"),
        ('word BALL "ball', 1, "never closed"),
        ('word BALL "ball" meens Ball', 1, "Did you mean means?"),
        ('word BALL ""', 1, "cannot be empty"),
        ("concept A B", 1, "write commas between names"),
        ("concept A < B\nconcept B < A", 1, "inherits from itself: A < B < A"),
        ("concept A\nconcept A", 2, "already defined"),
        ("concept A\n  role: A", 2, "only a frame, a word or a construction has indented lines"),
        ("construction C", 1, "has no constituents"),
        ("construction C\nconstituents", 2, "indent it"),
        ('import "nowhere.cxg"', 1, "there is no file"),
        ('root "the"', 1, "cannot be a literal"),
        ("// a note", 1, "a comment starts with #"),
        ("feature number: one, many", 1, "like `feature number: singular | plural`"),
        (PHRASE + "    c BALL", 8, "like `who: meaning Human`"),
        (PHRASE + "  form\n    a after b", 9, "after is not expected here. Write a line like `who before"),
        (PHRASE + "  meaning\n    a.x <–> b", 9, "<–> is not an arrow"),
        (PHRASE + "  meaning\n    a.x <-> -", 9, "`verb.polarity <- -`"),
        ("format 4", 1, "Upgrade blick"),
        ('example "a" means (a / b', 1, "not PENMAN"),
        ("counts alone: BALL 3", 1, "no construction called BALL"),
        (PHRASE + "    c: Ball", 8, "Did you mean `meaning Ball`?"),
        (PHRASE + "    c: BAL", 8, "Did you mean BALL?"),
        (PHRASE + "    optinal c: BALL", 8, "Did you mean optional?"),
        (PHRASE + "    a: BALL", 8, "two constituents called a"),
        (PHRASE + "  meening", 8, "Did you mean meaning?"),
        (PHRASE + "    a before b", 8, "`form` block"),
        (PHRASE + "  form\n    a befor b", 9, "Did you mean before?"),
        (PHRASE + "  form\n    a before bb", 9, "Did you mean b?"),
        (PHRASE + "  form\n    a before b\n    b before a", 10, "no order"),
        (PHRASE + "  meaning\n    a.them <-> b", 9, "Did you mean theme?"),
        (PHRASE + "  meaning\n    a.theme = b", 9, "write `<->`"),
        (PHRASE + "  meaning\n    a.theme <-> b weight 0", 9, "a weight is from 1"),
        (PHRASE + "  agreement\n    a.number <-> b.number", 9, "Declare it with `feature`"),
        (PHRASE + "    repeated c: BALL\n  meaning\n    a.theme <-> c", 10, "role many theme"),
        (PHRASE + "  designates c", 4, "no constituent called c"),
        ('feature n: one | two\nword A "a"\n  agreement\n    n <- tow', 4, "Did you mean two?"),
        (FRAME + 'word A "a" means Throw\n  meaning\n    self.thrower <- Ball', 6, "can never be used"),
        (FRAME + 'word A "a" means Ball\n  meaning\n    self.thrower <- Human', 6, "can never be used"),
        ("frame List\n  rest: List\n  last <-> rest.last\n  last", 3, "never stops unfolding"),
    ],
)
def test_mistakes_are_explained(text, line, cause):
    with pytest.raises(blick.BlickError) as raised:
        blick.loads(text)
    assert cause in raised.value.cause
    assert raised.value.place.line == line


def test_dates_trust_and_remembered_pairs_read_back():
    grammar = blick.loads(
        'concept heard, since, trust\nword SINCE "since" means since used 2 since 7\n'
        'trust counts 25\nheard "since \\"then\\"" means (s / since)\n'
    )
    assert (grammar.constructions["SINCE"].since, grammar.usage.trust) == (7, 25)
    assert grammar.usage.heard == [('since "then"', "(s / since)")]
    assert blick.loads(blick.dumps(grammar)) == grammar


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("concept Dog < Animal", "concept Dog"),
        ("concept Dog < Animal", ""),
        ("self: Animal", "self: Stone"),
        ("means Dog", "means Stone"),
    ],
)
def test_an_earlier_version_hides_no_mistake(old, new):
    text = """concept Animal, Stone
concept Dog < Animal
abstract construction Pet
  meaning
    self: Animal
word DOG "dog" < Pet means Dog"""
    with pytest.raises(blick.BlickError):
        read_grammar(text.replace(old, new), earlier=read_grammar(text))
